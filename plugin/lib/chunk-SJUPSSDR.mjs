import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
var o={entryBytes:2*1048576,frontmatterBytes:64*1024,yamlDepth:32,yamlAliases:100,itemBytes:200*1048576,itemFiles:2e4,sourceFiles:2e5,sourceBytes:1024*1048576};export{o as a};
