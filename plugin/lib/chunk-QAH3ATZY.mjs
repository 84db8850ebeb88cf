import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
import{a as r,b as s}from"./chunk-3WGHXR5C.mjs";var _=s((a,l)=>{var t,d=()=>t??=r("node:crypto");l.exports=new Proxy(()=>{},{get:(o,e)=>e==="__esModule"?void 0:d()[e],apply:(o,e,n)=>d()(...n)})});export{_ as a};
