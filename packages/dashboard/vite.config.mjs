import { defineConfig } from 'vite'

export default defineConfig({
  root: 'src/ui',
  // Relative links let the page be mounted under any path.
  base: './',
  build: {
    outDir: '../../dist/ui',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'licenses.md' },
  },
})
