import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
import{b as T,c as N,d as $,e as R}from"./chunk-6ZAIPQ6H.mjs";import{a as F,b as L}from"./chunk-MCF5GPYD.mjs";import{c as y}from"./chunk-FJW4ASBR.mjs";import"./chunk-PZIXXIIE.mjs";import{l as E}from"./chunk-HY4DC5K6.mjs";import{a as se}from"./chunk-2ZTNSPNM.mjs";import"./chunk-OZJCXXK5.mjs";import{a as V}from"./chunk-VCFCKFJK.mjs";import"./chunk-NJXOVPIV.mjs";import{d as b,f as M}from"./chunk-Z5F5CMWC.mjs";import"./chunk-R6ODUXZ5.mjs";import{b as C}from"./chunk-OT5KVOE7.mjs";import{f as A}from"./chunk-2UWN24YW.mjs";import"./chunk-MT5NURJD.mjs";import{c as D}from"./chunk-K7RAD5YW.mjs";import"./chunk-YCTYIZL5.mjs";import"./chunk-4R5QM5E6.mjs";import"./chunk-RYW343RS.mjs";import"./chunk-SJUPSSDR.mjs";import"./chunk-ZWOXEEDL.mjs";import"./chunk-TTWT7X4D.mjs";import"./chunk-X6A4QDG7.mjs";import"./chunk-IVHBXOGE.mjs";import{d as j}from"./chunk-O355VYUM.mjs";import"./chunk-SF77UJB7.mjs";import"./chunk-QAH3ATZY.mjs";import"./chunk-MRQUL2J2.mjs";import{d as ie,e as f,f as x}from"./chunk-3WGHXR5C.mjs";import v from"node:path";var B=ie(se(),1);import oe from"node:os";var ae=[`core.hooksPath=${oe.devNull}`,"core.fsmonitor=false","core.splitIndex=false","core.safecrlf=false","core.quotePath=false"].flatMap(e=>["-c",e]),ce=/^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|DIFF_OPTS)$/;function z(e){return Object.fromEntries(Object.entries(e).filter(([n])=>!ce.test(n)))}var k=class e{folder;#e;constructor(n,t){this.folder=n,this.#e=t}in(n,t={}){return new e(n,{...this.#e,...t})}run(n,t=""){let{status:r,stdout:i,stderr:s}=this.#t(n,t);if(r===0)return i;let o="Run `git status` in the repository, and mend what it reports.";throw new f("git-failed",`git ${n[0]} failed: ${s.trim()}`,{hint:o})}ask(n){let{status:t,stdout:r}=this.#t(n,"");return t===0?r:void 0}#t(n,t){let r={...this.#e,GIT_OPTIONAL_LOCKS:"0",GIT_TERMINAL_PROMPT:"0"},i={cwd:this.folder,env:r,input:t,encoding:"utf8",maxBuffer:2**29},s=B.default.spawnSync("git",[...ae,...n],i);if(x(s.error)==="ENOENT")throw new f("no-git","git is not on PATH",{hint:"Install git, then run the command again."});if(s.error&&x(s.error)!=="EPIPE")throw s.error;return s}};var fe=["index","objects","shallow"].flatMap(e=>["--git-path",e]);function pe(e,n){let t=new k(e,z(n)),r=["--show-toplevel","--show-prefix","--is-shallow-repository",...fe],i=t.ask(["rev-parse",...r,"HEAD","--symbolic-full-name","HEAD","--"]);if(i===void 0)throw de(t);let[s="",o="",a,d="",c="",l="",u="",h=""]=i.split(`
`);return{git:t,root:v.resolve(s),prefix:o,index:v.resolve(e,d),objects:v.resolve(e,c),shallow:a==="true"?v.resolve(e,l):void 0,head:u,branch:/^refs\/heads\/(.+)/.exec(h)?.[1]}}function de(e){if(e.ask(["rev-parse","--show-toplevel"])!==void 0){let t="Commit the code as it was before the change, then run the command again.";return new f("no-base","this branch has no commit to compare with",{hint:t})}let n="Run this in a git checkout, or name one with --dir. If this is one, `git status` says what is wrong.";return new f("no-repository",`${e.folder} is not in a git repository`,{hint:n})}function G(e,n){try{return pe(e,n)}catch(t){if(t instanceof f)return;throw t}}function H(e,n){return e?.branch??n.GITHUB_HEAD_REF??n.CI_MERGE_REQUEST_SOURCE_BRANCH_NAME}import be from"node:fs";import ye from"node:path";function K(e){let n=Object.entries(e);return new Map(n.flatMap(([t,r])=>r.split(/\s+/).map(i=>[i,t])))}var U=K({feature:"feat feature",bugfix:"fix bugfix hotfix",refactor:"refactor"}),q=K({feature:"add adds added feat feature implement implements implemented introduce introduces introduced",bugfix:"fix fixes fixed fixing bug bugs bugfix hotfix regression crash crashes repair repairs resolve resolves",refactor:`refactor refactors refactored refactoring restructure reorganize reorganise simplify rename extract
    cleanup clean tidy`});function le(e){return U.get(/^(\w+)\//.exec(e)?.[1]??"")}function me(e){return U.get(/^\s*(\w+)(?:\([^)]*\))?!?:/.exec(e)?.[1]??"")??q.get(e.split(/[^\p{L}]+/u).find(t=>q.has(t))??"")}function W({task:e,branch:n="",title:t=""}){if(e)return{taskType:e,from:"option"};let r=le(n.toLowerCase());if(r)return{taskType:r,from:"branch"};let i=me(t.toLowerCase());return i?{taskType:i,from:"title"}:{taskType:"feature",from:"default"}}import ue from"node:fs";import m from"node:path";var X={"criteria/all-tests-pass.md":`---
name: all-tests-pass
description: The repository's whole test suite runs on the change, and passes.
version: 1.0.0
gate: true
metric: failed_tests
pass_when: at least one test ran and none failed
check: all-tests-pass
---
`,"criteria/figma-design-match.md":`---
name: figma-design-match
description: What is built matches the linked Figma design.
version: 1.0.0
gate: true
metric: design_mismatches
pass_when: a screenshot and the code both agree with the linked frame
---
`,"criteria/has-migration-safety.md":`---
name: has-migration-safety
description: New migrations can run on a live database while the old code is still serving.
version: 1.0.0
gate: true
metric: unsafe_operations
pass_when: no new migration drops, renames, adds NOT NULL without a default, or blocks writes to build an index
check: has-migration-safety
---
`,"criteria/has-regression-test.md":`---
name: has-regression-test
description: A bug fix comes with a test that fails without the fix.
version: 1.0.0
gate: true
metric: regression_tests
pass_when: a changed test fails on the base and passes on the change
check: has-regression-test
---
`,"criteria/has-test-coverage.md":`---
name: has-test-coverage
description: Tests run the lines that the change adds or alters.
version: 1.0.0
gate: true
metric: changed_line_coverage
pass_when: tests run at least 80% of the changed executable lines, or the share that the project sets
check: has-test-coverage
---
`,"criteria/no-accessibility-regression.md":`---
name: no-accessibility-regression
description: The change brings no new accessibility violation.
version: 1.0.0
gate: true
metric: new_violations
pass_when: axe finds no violation on the change that it does not find on the base
check: no-accessibility-regression
---
`,"criteria/no-behavior-change.md":`---
name: no-behavior-change
description: A refactor passes the tests as they were before it.
version: 1.0.0
gate: true
metric: failed_base_tests
pass_when: the base's tests, unedited, pass against the changed code
check: no-behavior-change
---
`,"criteria/no-breaking-api-change.md":`---
name: no-breaking-api-change
description: A client written for the base's API still works after the change.
version: 1.0.0
gate: true
metric: breaking_changes
pass_when: no path, operation or response field is removed, no input becomes required, and no type changes
check: no-breaking-api-change
---
`,"criteria/no-new-lint-warnings.md":`---
name: no-new-lint-warnings
description: The change adds no lint finding.
version: 1.0.0
gate: false
metric: new_lint_findings
pass_when: the linter finds nothing on the change that it does not find on the base
check: no-new-lint-warnings
---
`,"criteria/zero-must-fix-issues.md":`---
name: zero-must-fix-issues
description: The review leaves no must-fix issue open.
version: 1.0.0
gate: true
metric: must_fix_issues
pass_when: no grounded issue has severity error
check: zero-must-fix-issues
---
`,"profiles/backend.md":`---
name: backend
description: A Python service with an API and a database.
version: 1.0.0
detect-files:
  - requirements.txt
detect-priority: 10
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-breaking-api-change
  - has-migration-safety
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
  - no-breaking-api-change
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`,"profiles/frontend.md":`---
name: frontend
description: A TypeScript application with a user interface.
version: 1.0.0
detect-files:
  - package.json
  - tsconfig.json
detect-priority: 10
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-accessibility-regression
  - figma-design-match
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`,"profiles/go.md":`---
name: go
description: A Go module.
version: 1.0.0
detect-files:
  - go.mod
detect-priority: 5
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-breaking-api-change
  - has-migration-safety
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`,"profiles/node.md":`---
name: node
description: A Node.js library, tool or service.
version: 1.0.0
detect-files:
  - package.json
detect-priority: 1
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-breaking-api-change
  - has-migration-safety
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`,"profiles/python.md":`---
name: python
description: A Python project described by pyproject.toml.
version: 1.0.0
detect-files:
  - pyproject.toml
detect-priority: 5
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-breaking-api-change
  - has-migration-safety
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`,"profiles/rust.md":`---
name: rust
description: A Rust crate or workspace.
version: 1.0.0
detect-files:
  - Cargo.toml
detect-priority: 5
criteria-feature:
  - all-tests-pass
  - no-new-lint-warnings
  - has-test-coverage
  - no-breaking-api-change
  - has-migration-safety
criteria-bugfix:
  - all-tests-pass
  - has-regression-test
  - zero-must-fix-issues
criteria-refactor:
  - all-tests-pass
  - no-behavior-change
  - no-new-lint-warnings
---
`};function Y(e,n){let t=m.basename(m.dirname(e))==="profiles"?"profile":"criterion";return D({kind:t,name:m.basename(e,".md"),native:!0,path:e,bytes:n})}function O(e){return["criteria","profiles"].flatMap(n=>{let t=m.join(e,n);return j(t).filter(i=>/(?<!^readme)\.md$/i.test(i)).sort().map(i=>Y(m.join(t,i),ue.readFileSync(m.join(t,i))))})}function he({packageRoot:e}){return e?O(e):Object.entries(X).map(([n,t])=>Y(n,Buffer.from(t)))}function ge({base:e,root:n}){let t=({document:{data:r}})=>"pass_when"in r||"detect-files"in r;return[...O(n),...O(e).filter(t)]}function we(e){let n=Object.values(E(e)).filter(({source:r})=>r.type!=="bundled"),t=new Map;for(let{name:r,source:i}of y(e).data.sources??[])t.set(i,n.find(({sourceName:s})=>s===r)?.source);for(let{source:r,sourceName:i,criteria:s}of n)s?.length&&!i&&t.set(r.address,r);return t}async function _(e,n,t){for(let[r,i]of we(t)){let{openSource:s}=await import("./open-source-TRVZ6IS5.mjs"),o={environment:n,base:t.root,cache:m.join(t.root,A),readOnly:!0,pin:i};try{let{catalogue:a,dispose:d}=await s(r,o);e.items.push(...a.items.filter(({kind:c})=>c==="criterion"||c==="profile")),d()}catch(a){if(!(a instanceof f))throw a;e.unread.push(`A source's profiles and criteria are left out: ${a.message}`)}}}async function J(e,n){let t=ge(n),i=[n,b(e)].flatMap(o=>Object.values(E(o))).flatMap(({checks:o})=>Object.entries(o??{})),s={items:[...t],own:new Set(t),approved:i,unread:[]};return await _(s,e,n),s.items.push(...he(e)),s}function S(e){let[n]=V(e.kind==="profile"?L:F,e.document.data);if(!n)return;let t=e.document.lineOf(String(n.path[0]));throw new f(`bad-${e.kind}`,n.message,{file:e.path,line:t,hint:n.fix})}function Z(e,n,{items:t,unread:r}){let i=[...new Set(t.flatMap(o=>o.kind===e?o.name:[]))].sort(),s=[`${C(n,i)}Choose from ${i.join(", ")}.`,...r].join(`
`);return new f(`unknown-${e}`,`there is no ${e} "${n}"`,{hint:s})}function ke(e,n,t){if(t===T)return{profile:void 0,tied:[]};let r=e.items.filter(({kind:s})=>s==="profile");for(let s of r)e.own.has(s)&&S(s);if(t===void 0)return N(r,s=>be.existsSync(ye.join(n,s)));let i=r.find(s=>s.name===t);if(!i)throw Z("profile",t,e);return{profile:i,tied:[]}}function Q(e,n,t){let r=t.criteria?.[e],{command:i,gate:s}=typeof r=="object"?r:{},o=n.approved.flatMap(([g,w])=>g===e?w:[]),a=n.items.find(g=>g.kind==="criterion"&&g.name===e);a&&S(a);let d=a?.document.data,c=i??(a?void 0:o[0]);if(c)return{name:e,gate:s??d?.gate??!0,metric:"exit_code",check:{command:c}};if(!a||!d)return;let{check:l,metric:u}=d,h=typeof l=="object"&&!n.own.has(a)&&!o.includes(l.command);return{name:e,gate:s??d.gate,metric:u,check:l,unapproved:h}}function ve({criteria:e={}},n){return Object.entries(e).flatMap(([t,r])=>typeof r=="boolean"?`${r?"+":"-"}${t}`:r.tasks?`${r.tasks.includes(n)?"+":"-"}${t}`:r.command?`+${t}`:[])}function xe({profile:e,tied:n},{unread:t}){return e?n.length===0?t:[`The profile ${e.name} ties with ${n.join(" and ")}. Choose with --profile.`,...t]:["No profile applies to this project. Choose one with --profile.",...t]}async function ee(e,n,t,r=[]){let{data:i,requests:s}=y(n),o=i.checks??{},a=await J(e,n),d=[...s.values()].find(({profile:p})=>p&&p!==T)?.profile,c=ke(a,n.base,t.profile??o.profile??d),l=W(t),[u,h]=[ve(o,l.taskType),t.criteria??[]],g=c.profile?$(c.profile)[l.taskType]:r,w=R(R(g,u),h),I=[...w,...[...u,...h].map(p=>p.replace(/^[+-]/,""))],te=p=>a.items.some(re=>re.name===p)||Object(o.criteria?.[p]).command;I.every(te)||await _(a,e,b(e));let P=I.find(p=>!Q(p,a,o));if(P!==void 0)throw Z("criterion",P,a);let ne=w.flatMap(p=>Q(p,a,o)??[]);return{...c,...l,criteria:ne,settings:o,notes:xe(c,a),incomplete:a.unread.length>0}}async function st(e,n={}){let t=M(e,n.dir),r=n.branch??H(G(t.base,e.variables),e.variables),i=await ee(e,t,{...n,branch:r});return{profile:i.profile?.name??null,tied:i.tied,taskType:i.taskType,taskTypeFrom:i.from,criteria:i.criteria.map(({name:s,gate:o})=>({name:s,gate:o})),notes:i.notes}}export{st as profile};
