import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import root from '../package.json'

const packages = readdirSync(join(__dirname, '../packages')).map((name) =>
  jest.requireActual(`../packages/${name}/package.json`),
)

const gathered = (field) =>
  new Set(
    packages
      .flatMap((manifest) => Object.entries(manifest[field] ?? {}).map((entry) => entry.join(' ')))
      .filter((entry) => !entry.startsWith('@spillway/')),
  )

it.each(['dependencies', 'peerDependencies'])(
  'the root package, which an install from git gets, has the %s of all the packages',
  (field) => {
    expect(new Set(Object.entries(root[field]).map((entry) => entry.join(' ')))).toEqual(gathered(field))
  },
)

it('the root package exports every package', () => {
  expect(Object.keys(root.exports)).toEqual(
    expect.arrayContaining(packages.map(({ name }) => name.replace('@spillway', '.'))),
  )
})
