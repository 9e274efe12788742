import { adapterSuite } from '@spillway/core/testing'
import { ALL } from './frameworks'

describe.each(ALL)('$name', (framework) => {
  for (const { title, run } of adapterSuite(framework)) test(title, run)
})
