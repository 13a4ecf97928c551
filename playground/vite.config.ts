import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'

const source = (path: string): string => fileURLToPath(new URL(`../src/${path}`, import.meta.url))

export default defineConfig({
  base: './',
  resolve: {
    alias: [
      { find: /^wayfolk$/, replacement: source('index.ts') },
      { find: /^wayfolk\/formats$/, replacement: source('formats/index.ts') },
      { find: /^wayfolk\/draw$/, replacement: source('draw/index.ts') },
      { find: /^wayfolk\/site$/, replacement: source('site/index.ts') },
      // Only a build has the site's script. The rest comes from src, since a second copy of the library would refuse our worlds.
      { find: /^\.\/site-script\.js$/, replacement: source('../dist/site/site-script.js') },
    ],
  },
  worker: { format: 'es' },
  build: { target: 'es2023', assetsInlineLimit: 0, reportCompressedSize: false, license: { fileName: 'licenses.md' } },
})
