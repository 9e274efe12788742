const swc = {
  jsc: {
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
    target: 'es2022',
  },
  module: { type: 'commonjs' },
}

/** Tests import the packages by name, and get their source. */
const shared = {
  testEnvironment: 'node',
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^@spillway/core/kit$': '<rootDir>/packages/core/src/kit.ts',
    '^@spillway/([a-z]+)$': '<rootDir>/packages/$1/src/index.ts',
  },
}

export default {
  testTimeout: 30_000,
  projects: [
    {
      ...shared,
      displayName: 'main',
      testMatch: ['<rootDir>/{packages/*/test,examples/*,test}/**/*.test.{ts,js}'],
    },
  ],
}
