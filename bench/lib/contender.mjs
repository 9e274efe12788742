// Runs one contender of one measure, and sends its result to the runner.
const [suite, index, name] = process.argv.slice(2)
const { default: measures } = await import(`../suites/${suite}.mjs`)
const result = await measures[index].contenders[name]()
process.send({ result: typeof result === 'number' ? { value: result } : result }, () => process.exit())
