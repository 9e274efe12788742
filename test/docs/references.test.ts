import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pages, root } from './pages'

const prose = (text) => text.replace(/^```[^]*?^```/gm, '')
const anchorsOf = (text) =>
  [...prose(text).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

it('every link between pages leads somewhere', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...prose(text).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = join(root, file ? join(dirname(path), file) : path)
        return !existsSync(target) || (anchor && !anchorsOf(readFileSync(target, 'utf8')).includes(anchor))
      })
      .map(([link]) => `${path}: ${link}`),
  )
  expect(broken).toEqual([])
})

it('the README lists every page', () => {
  const [readme] = pages
  expect(
    pages.map(({ path }) => path).filter((path) => path.startsWith('docs') && !readme.text.includes(`(${path}`)),
  ).toEqual([])
})

it('the page of errors has exactly the codes that the source has', () => {
  const codesIn = (text) => [...new Set(text.match(/(ERR|WARN)_SPILLWAY_\w+/g))].sort()
  const source = readdirSync(join(root, 'packages')).flatMap((name) => {
    const folder = join(root, 'packages', name, 'src')
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'))
    return files.map((file) => readFileSync(join(folder, file), 'utf8'))
  })
  expect(codesIn(readFileSync(join(root, 'docs/errors.md'), 'utf8'))).toEqual(codesIn(source.join()))
})

it('every file that the page on architecture names exists', () => {
  const page = readFileSync(join(root, 'docs/architecture.md'), 'utf8')
  const paths = Array.from(page.matchAll(/`([\w/-]+\.m?[jt]s)`/g), ([, path]) => path)
  const bases = ['.', 'packages', 'packages/core/src', 'packages/core/src/stores/shared']
  expect(paths.length).toBeGreaterThan(0)
  expect(paths.filter((path) => !bases.some((base) => existsSync(join(root, base, path))))).toEqual([])
})
