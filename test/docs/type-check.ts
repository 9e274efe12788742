import { join } from 'node:path'
import ts from 'typescript'
import { root } from './pages'

const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  experimentalDecorators: true,
  target: ts.ScriptTarget.ES2025,
  module: ts.ModuleKind.NodeNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ['node'],
  typeRoots: [join(root, 'node_modules/@types')],
}

/** Where the libraries that samples import are installed. */
const HOMES = [
  '.',
  'packages/nestjs',
  'packages/redis',
  'packages/sql',
  'packages/prometheus',
  'packages/opentelemetry',
  'packages/dashboard',
].map((folder) => join(root, folder, 'sample.mts'))

/** What the compiler says against some samples, given the built packages. */
export function typeErrorsIn(samples) {
  const files = new Map(samples.map((sample, i) => [join(root, `sample-${i}.mts`), sample]))
  const host = ts.createCompilerHost(OPTIONS)
  const { readFile } = host
  host.readFile = (path) => files.get(path)?.code ?? readFile(path)
  const cache = ts.createModuleResolutionCache(root, (path) => path, OPTIONS)
  host.resolveModuleNameLiterals = (literals, from, _redirect, options, source) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(source, literal, options)
      const resolve = (home) => ts.resolveModuleName(literal.text, home, options, host, cache, undefined, mode)
      return (
        (from.includes('node_modules') ? [from] : [from, ...HOMES]).map(resolve).find((it) => it.resolvedModule) ??
        resolve(from)
      )
    })
  const program = ts.createProgram([...files.keys(), join(__dirname, 'context.d.ts')], OPTIONS, host)
  return ts
    .getPreEmitDiagnostics(program)
    .map(
      ({ file, messageText }) =>
        `${files.get(file?.fileName)?.place ?? file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    )
}
