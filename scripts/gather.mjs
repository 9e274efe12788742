// Makes the root one installable package, for `npm install git+…`: it copies what each package ships into dist/, and
// points their imports of one another at those copies.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { root } from './pnpm.mjs'

/** The specifier of an import or a require, but not one in a doc comment's example. */
const OWN_IMPORT =
  /(?<=^(?! *\*).*(?:from |require\(|import\())(["'])@spillway\/(\w+)(?:\/(node|adapter|store|internal))?\1/gm

const target = join(root, 'dist')
rmSync(target, { recursive: true, force: true })

for (const name of readdirSync(join(root, 'packages'))) {
  const folder = join(root, 'packages', name)
  const { files } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  for (const file of files.filter((pattern) => !pattern.startsWith('!'))) {
    cpSync(join(folder, file), join(target, name, file), {
      recursive: true,
      filter: (path) => !path.endsWith('.tsbuildinfo'),
    })
  }
}

for (const file of readdirSync(target, { recursive: true }).filter((path) => /\.(m?js|d\.ts)$/.test(path))) {
  const path = join(target, file)
  const text = readFileSync(path, 'utf8').replace(OWN_IMPORT, (_specifier, quote, name, entry = 'index') => {
    const module = relative(dirname(path), join(target, name, 'dist', `${entry}.js`))
    return quote + module.replaceAll(sep, '/') + quote
  })
  writeFileSync(path, text)
}
