const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';

/** In the shape of what `vite build` writes with its default settings. */
export const VITE_BUILD = {
  'index.html': `<!doctype html>
<html><head><meta charset="UTF-8" /><title>Kas</title>
<script type="module" crossorigin src="/assets/index-a1.js"></script>
<link rel="stylesheet" crossorigin href="/assets/index-a1.css"></head><body><div id="app"></div></body></html>`,
  'assets/index-a1.js': `const deps=["assets/lazy-b2.js","assets/lazy-b2.css"],rel=\`modulepreload\`,url=function(e){return\`/\`+e};
const preload=(e)=>new Promise((onload,onerror)=>document.head.append(Object.assign(document.createElement(\`link\`),{rel:e.endsWith(\`.css\`)?\`stylesheet\`:rel,crossOrigin:\`\`,href:url(e),onload,onerror})));
app.innerHTML=\`<img src="/vite.svg"><img src="\${new URL(\`/assets/logo-c3.svg\`,\`\`+import.meta.url)}"><h1></h1><h2></h2>\`;
fetch(\`/data/kas.json\`).then(e=>e.json()).then(e=>document.querySelector(\`h1\`).textContent=e.total);
Promise.all(deps.map(preload)).then(()=>import(\`./lazy-b2.js\`))`,
  'assets/index-a1.css': 'body{background:url(/assets/bg-d4.svg)}',
  'assets/lazy-b2.js': 'document.querySelector(`h2`).textContent=`a/b`.split(`/`).join(` dan `)',
  'assets/lazy-b2.css': 'h2{color:#010203}',
  'assets/logo-c3.svg': svg,
  'assets/bg-d4.svg': svg,
  'data/kas.json': '{"total":"Rp15.000"}',
  'vite.svg': svg,
};
