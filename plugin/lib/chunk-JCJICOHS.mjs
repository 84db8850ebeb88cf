import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
import{a as o}from"./chunk-QAH3ATZY.mjs";import{d as n}from"./chunk-3WGHXR5C.mjs";var i=n(o(),1);import{isUtf8 as u}from"node:buffer";var e=new WeakMap;function a(r){if(typeof r=="string")return a(Buffer.from(r));let f=e.get(r)??i.default.createHash("sha256").update(r).digest("hex");return e.set(r,f),f}function s(r){return!r.includes(0)&&u(r)}function g(r){return!r.includes(13)||!s(r)?r:Buffer.from(r.toString().replace(/\r+(\n|$)|\r+/g,(f,t)=>t===`
`?t:f))}export{a,s as b,g as c};
