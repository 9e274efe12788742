import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const root = join(__dirname, '../..')

const inFolder = (folder, name) => readdirSync(join(root, folder)).map((entry) => join(folder, entry, name))

/** Every page of the manual. */
export const pages = [
  'README.md',
  'bench/README.md',
  ...inFolder('docs', ''),
  ...inFolder('packages', 'README.md'),
  ...inFolder('examples', 'README.md'),
]
  .filter((path) => path.endsWith('.md') && existsSync(join(root, path)))
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }))

/** The fenced blocks of one language, each with its place. */
export function samples(language) {
  return pages.flatMap(({ path, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(({ 1: code, index }) => ({
      place: `${path}:${text.slice(0, index).split('\n').length}`,
      code,
    })),
  )
}
