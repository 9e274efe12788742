// Builds the core into a few files. They load several times as fast as one for each module, and a call from one module to
// another is then a plain call, which V8 can inline without looking in `exports`.
import { globSync, readFileSync, rmSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { build } from 'rolldown'
import { root } from './pnpm.mjs'

const core = join(root, 'packages/core')
const { exports } = JSON.parse(readFileSync(join(core, 'package.json'), 'utf8'))
const entries = Object.values(exports).flatMap((target) => (target.default ? basename(target.default, '.js') : []))
const valibotLicense = `/*! Contains parts of valibot.\n${readFileSync(join(core, 'node_modules/valibot/LICENSE.md'), 'utf8')}*/`
const sourceOf = (entry) => join(core, 'src', `${entry}.ts`)

/** A module that the source gets with `require` is to load on first use, and so has a file of its own. */
const lazyModules = {
  name: 'lazy-modules',
  async resolveId(specifier, importer, { kind }) {
    if (kind !== 'require-call' || !specifier.startsWith('.')) return null
    const { id } = await this.resolve(specifier, importer)
    const fileName = `${basename(specifier)}.js`
    this.emitFile({ type: 'chunk', id, fileName })
    return { id: `./${fileName}`, external: 'absolute' }
  },
}

/** Whether every application loads a module. All those are one file, of which each entry exports its part. */
function isCommon(id, graph) {
  const { importers = [] } = graph.getModuleInfo(id) ?? {}
  return importers.some(
    (importer) => ['index', 'adapter'].map(sourceOf).includes(importer) || isCommon(importer, graph),
  )
}

for (const file of globSync(join(core, 'dist/**/*.js'))) rmSync(file)
await build({
  input: Object.fromEntries(entries.map((entry) => [entry, sourceOf(entry)])),
  platform: 'node',
  tsconfig: join(core, 'tsconfig.json'),
  // The few functions that the core uses of valibot load several times as fast as all of it.
  external: (id) => id !== 'valibot' && !id.startsWith('.') && !isAbsolute(id),
  plugins: [lazyModules],
  output: {
    dir: join(core, 'dist'),
    format: 'cjs',
    strict: true,
    esModule: true,
    chunkFileNames: '[name]-chunk.js',
    comments: false,
    postFooter: ({ moduleIds }) => (moduleIds.some((id) => id.includes('valibot')) ? valibotLicense : ''),
    // A single other character would have V8 hold the whole file at two bytes a character, and parse it more slowly.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    codeSplitting: { groups: [{ debugName: 'core', name: (id, graph) => (isCommon(id, graph) ? 'core' : null) }] },
  },
})
