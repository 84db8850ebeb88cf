import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
var t=["agent","skill","command"],n=[...t,"behavior","criterion","profile"],o=/^[a-zA-Z0-9_-]+$/;function a(e){return e.kind==="agent"||e.kind==="skill"||e.kind==="command"}export{t as a,n as b,o as c,a as d};
