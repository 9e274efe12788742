import { execFile } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { ConfigError, fileSource, Spillway } from '@spillway/core'
import { eventually, following, tempFile, tempFolder, yamlOf } from './set-up'

/** Longer than the source waits for any file to settle. */
const SETTLED_MS = 1_000

test('a file that is saved in place, by rename, or deleted and made anew is followed each time', async () => {
  const path = tempFile(yamlOf(1))
  const { limits, events } = await following(path)
  fs.writeFileSync(path, yamlOf(2))
  await eventually(() => expect(limits()).toEqual([2]))
  for (const limit of [3, 4]) {
    fs.writeFileSync(`${path}~`, yamlOf(limit))
    fs.utimesSync(`${path}~`, 1, 1)
    fs.renameSync(`${path}~`, path)
    await eventually(() => expect(limits()).toEqual([limit]))
  }
  fs.rmSync(dirname(path), { recursive: true })
  fs.mkdirSync(dirname(path))
  fs.writeFileSync(path, yamlOf(5))
  await eventually(() => expect(limits()).toEqual([5]))
  expect(events).toEqual(['loaded', 'loaded', 'loaded', 'loaded'])
})

test(`a ConfigMap's swapped symlink is followed each time`, async () => {
  const at = join.bind(null, tempFolder())
  const publish = (limit) => {
    fs.mkdirSync(at(`..${limit}`))
    fs.writeFileSync(at(`..${limit}`, 'rules.yaml'), yamlOf(limit))
    fs.symlinkSync(`..${limit}`, at('..data_tmp'))
    fs.renameSync(at('..data_tmp'), at('..data'))
    fs.rmSync(at(`..${limit - 1}`), { recursive: true, force: true })
  }
  publish(1)
  fs.symlinkSync('..data/rules.yaml', at('rules.yaml'))
  const { limits } = await following(at('rules.yaml'))
  for (const limit of [2, 3]) {
    publish(limit)
    await eventually(() => expect(limits()).toEqual([limit]))
  }
})

test('a change is in force within a second of polling, also when it takes rules away', async () => {
  const path = tempFile(yamlOf(1, 2))
  const stat = jest.spyOn(fs.promises, 'stat')
  const { limits, spillway } = await following(path)
  let looks
  spillway.on('rules', () => (looks = stat.mock.calls.length))
  stat.mockClear()
  fs.writeFileSync(path, yamlOf(1))
  await eventually(() => expect(limits()).toEqual([1]))
  stat.mockRestore()
  // Polls are 100 ms apart, and the read itself looks twice.
  expect(looks).toBeGreaterThan(2)
  expect(looks - 2).toBeLessThan(10)
})

test('each bad file keeps the last good rules and is reported once, and a fixed one is taken up', async () => {
  const whole = yamlOf(1000, 2000)
  const faults = [
    [(path) => fs.writeFileSync(path, 'rules: [{'), /check that the file is complete/],
    [(path) => fs.writeFileSync(path, yamlOf('many', 1)), /rules.yaml:5: rules\[0].limit/],
    [(path) => fs.writeFileSync(path, ''), /it is empty/],
    [(path) => fs.writeFileSync(path, 'rules:\n'), /not a list of rules/],
    [(path) => fs.writeFileSync(path, yamlOf(1000).slice(0, -3)), /half-written/],
    [(path) => fs.writeFileSync(path, whole.slice(0, -2)), /half-written/],
    [(path) => fs.rmSync(path), /ENOENT/],
  ]
  await Promise.all(
    faults.map(async ([spoil, complaint]) => {
      const path = tempFile(whole)
      const { limits, logged, events } = await following(path)
      spoil(path)
      await eventually(() => expect(events).toEqual(['rejected']))
      await sleep(SETTLED_MS)
      expect(logged).toEqual([expect.stringMatching(complaint)])
      expect(limits()).toEqual([1000, 2000])
      fs.writeFileSync(path, whole)
      await eventually(() => expect(events).toEqual(['rejected', 'loaded']))
    }),
  )
})

test('a file that is written piece by piece comes into force only when it is whole', async () => {
  const path = tempFile(yamlOf(1, 2, 3, 4, 5, 6))
  const { limits, events } = await following(path)
  const stat = jest.spyOn(fs.promises, 'stat')
  // Each piece is valid by itself, and stands for two polls.
  const pieces = [1, 2, 3, 4, 5, 6].flatMap((count) => Array(2).fill(yamlOf(...Array(count).fill(9))))
  stat.mockImplementation(async (file) => {
    const piece = pieces.shift()
    if (piece && piece !== fs.readFileSync(path, 'utf8')) fs.writeFileSync(path, piece)
    return fs.statSync(file)
  })
  await eventually(() => expect(limits()).toEqual(Array(6).fill(9)))
  stat.mockRestore()
  expect(events).toEqual(['loaded'])
})

test.each([
  ['YAML that ends in ...', `${yamlOf(1000, 2000)}...\n`],
  ['JSON', `{"rules": [{"kind": "concurrency", "resource": "a", "limit": 1000}, {"kind": "system", "maxRate": 20}]}\n`],
])('%s is refused wherever it is cut', async (_, text) => {
  const path = tempFile(text)
  const source = fileSource(path)
  await source.read()
  for (let length = 0; length < text.trimEnd().length; length++) {
    fs.writeFileSync(path, text.slice(0, length))
    await expect(source.read()).rejects.toThrow(ConfigError)
  }
})

test('an edit that adds a rule, or only drops the last line break, needs no line break at its end', async () => {
  for (const limits of [[1, 2], [3]]) {
    const path = tempFile(yamlOf(1))
    const source = fileSource(path)
    await source.read()
    fs.writeFileSync(path, yamlOf(...limits).trimEnd())
    expect((await source.read()).rules.map(({ limit }) => limit)).toEqual(limits)
  }
})

test('a read that the system refuses is tried again, with no further change to the file', async () => {
  const path = tempFile(yamlOf(1))
  const { limits, events } = await following(path)
  const readFile = jest.spyOn(fs.promises, 'readFile')
  readFile.mockRejectedValueOnce(Object.assign(new Error('too many open files'), { code: 'EMFILE' }))
  fs.writeFileSync(path, yamlOf(2))
  await eventually(() => expect(limits()).toEqual([2]))
  readFile.mockRestore()
  expect(events).toEqual(['rejected', 'loaded'])
})

test('a bad or missing file stops start-up, and leaves nothing followed', async () => {
  const spillway = new Spillway()
  for (const path of [tempFile(''), tempFile(yamlOf(-1)), join(tempFolder(), 'gone.yaml')]) {
    await expect(spillway.follow(fileSource(path))).rejects.toThrow(ConfigError)
  }
  expect(spillway.sources()).toEqual([])
})

test('a touched file is no change, and one that is no longer followed is not heard of', async () => {
  const path = tempFile(yamlOf(1))
  const heard = []
  const listener = { update: ({ rules }) => heard.push(rules[0].limit), error: (error) => heard.push(error) }
  const unwatch = await fileSource(path).watch(listener)
  fs.utimesSync(path, 1, 1)
  await sleep(SETTLED_MS)
  await unwatch()
  fs.writeFileSync(path, yamlOf(2))
  await sleep(SETTLED_MS)
  expect(heard).toEqual([1])
})

test('a process that follows a file exits unaided', async () => {
  const script = `
    const { Spillway, fileSource } = require(${JSON.stringify(join(__dirname, '../..'))})
    const spillway = new Spillway()
    spillway.follow(fileSource(process.argv[1])).then(() => setTimeout(() => console.log(spillway.rules().length), 500))`
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, tempFile(yamlOf(1))], {
    timeout: 20_000,
  })
  expect(stdout.trim()).toBe('1')
})
