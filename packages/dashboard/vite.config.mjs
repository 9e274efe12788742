import { defineConfig } from 'vite'

/** Puts the page's files, which are all text, into one JSON file by their paths. */
const oneFile = {
  name: 'one-file',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      const files = {}
      for (const [name, { code, source }] of Object.entries(bundle)) {
        if (name.endsWith('.md')) continue
        files[`/${name}`] = code ?? Buffer.from(source).toString()
        delete bundle[name]
      }
      this.emitFile({ type: 'asset', fileName: 'files.json', source: JSON.stringify(files) })
    },
  },
}

export default defineConfig({
  root: 'src/ui',
  // Relative links let the page be mounted under any path.
  base: './',
  plugins: [oneFile],
  build: {
    outDir: '../../dist/ui',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'licenses.md' },
  },
})
