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
    ],
  },
  worker: { format: 'es' },
  build: { target: 'es2023', assetsInlineLimit: 0, reportCompressedSize: false, license: { fileName: 'licenses.md' } },
})
