import { createHash } from 'node:crypto'
import { BlockList } from 'node:net'
import * as fc from 'fast-check'
import { requestWith, setUp } from './set-up'

const access = (fields) => setUp([{ kind: 'access', name: 'list', resource: 'r', ...fields }])

describe('access rules', () => {
  it('an allow list admits whole names, and refuses a call without one for good', () => {
    const { passes, enter } = access({ allow: ['billing', 7] })
    const callers = ['billing', '7', 'Billing', 'bill', '', 'constructor']
    expect(callers.filter((caller) => passes('r', { caller }))).toEqual(['billing', '7'])
    expect(enter('r').blocked).toEqual({ kind: 'access', rule: 'list', resource: 'r', retryAfterMs: Infinity })
  })

  it('a deny list refuses its names, and admits a call without one', () => {
    const { passes } = access({ deny: ['crawler'] })
    expect(['crawler', 'web', undefined].map((caller) => passes('r', { caller }))).toEqual([false, true, true])
  })

  it('an empty allow list refuses all, and an empty deny list nobody', () => {
    expect([{ allow: [] }, { deny: [] }].map((list) => access(list).passes('r', { caller: 'a' }))).toEqual([
      false,
      true,
    ])
  })

  it('look up any by value, also by its digest', () => {
    const digest = createHash('sha256').update('s3cret').digest('hex').toUpperCase()
    const { passes } = access({ by: 'header.x-key', allow: [`sha256:${digest}`] })
    const withKey = (key) => passes('r', { request: requestWith({ headers: { 'x-key': key } }) })
    expect(['s3cret', 'guess', `sha256:${digest}`].map(withKey)).toEqual([true, false, false])
  })

  it('judge every element of a list value', () => {
    const values = [['a'], ['a', 'b'], ['b'], Array.from({ length: 40 }, (_, i) => i)]
    const verdicts = (list) => values.map((value) => access({ by: 'arg.0', ...list }).passes('r', { args: [value] }))
    expect(verdicts({ allow: ['a'] })).toEqual([true, false, false, false])
    expect(verdicts({ deny: ['a'] })).toEqual([false, false, true, false])
  })

  it.each([
    ['192.0.2.1', ['192.0.2.1', '::ffff:192.0.2.1', '::ffff:c000:201', '192.0.2.1:443'], ['192.0.2.10']],
    ['2001:DB8:0::1', ['2001:db8::1', '[2001:db8:0:0::1]:443'], ['2001:db8::2']],
    ['10.1.2.3/8', ['10.0.0.0', '10.255.255.255', '::ffff:10.0.0.1'], ['11.0.0.0', '9.255.255.255', 'a00::', '10']],
    ['::ffff:10.0.0.0/104', ['10.9.9.9'], ['11.0.0.0']],
    ['2001:db8::/32', ['2001:db8:ffff::1'], ['2001:db9::', '32.1.13.184']],
    ['0.0.0.0/0', ['8.8.8.8'], ['::1']],
  ])('%s covers its addresses in every spelling', (listed, inside, outside) => {
    const { passes } = access({ by: 'arg.0', deny: [listed] })
    expect([...inside, ...outside].filter((address) => !passes('r', { args: [address] }))).toEqual(inside)
  })

  it(`ranges agree with Node's BlockList`, () => {
    const address = fc
      .array(fc.constantFrom(0, 1, 128, 255), { minLength: 4, maxLength: 4 })
      .map((bytes) => bytes.join('.'))
    fc.assert(
      fc.property(fc.array(fc.tuple(address, fc.integer({ min: 1, max: 32 }))), address, (ranges, ip) => {
        const reference = new BlockList()
        for (const [base, bits] of ranges) reference.addSubnet(base, bits)
        const { passes } = access({ by: 'ip', allow: ranges.map((range) => range.join('/')) })
        expect(passes('r', { request: requestWith({ ip }) })).toBe(reference.check(ip))
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  it('come before limits, so that a refused caller uses none', () => {
    const { admitted } = setUp([
      { kind: 'rate', resource: 'r', limit: 2, window: '1m' },
      { kind: 'access', resource: 'r', deny: ['crawler'] },
    ])
    expect(['crawler', 'web'].map((caller) => admitted(5, 'r', { caller }))).toEqual([0, 2])
  })
})
