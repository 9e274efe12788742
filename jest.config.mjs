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
  transform: { '\\.m?[jt]s$': ['@swc/jest', swc] },
  // These, with Nest 12 and some of what it uses, are ES modules only, which jest loads once they are transformed.
  transformIgnorePatterns: [
    '/node_modules/\\.pnpm/(?!@nestjs\\+|path-to-regexp@|cookie@2|commander@|fast-check@|pure-rand@|hono@5)',
  ],
  moduleNameMapper: {
    '^@spillway/([a-z]+)/(node|hono|adapter|store|testing|internal)$': '<rootDir>/packages/$1/src/$2.ts',
    '^@spillway/([a-z]+)$': '<rootDir>/packages/$1/src/index.ts',
  },
}

const NEST_TESTS = '<rootDir>/packages/nestjs/test/'
const NEST_PACKAGES = 'common|core|platform-[\\w.]+|websockets|microservices|testing|swagger|graphql|apollo'

/** The Nest adapter's tests run against each major that it supports. */
const nest = {
  ...shared,
  testMatch: [`${NEST_TESTS}**/*.test.ts`, '<rootDir>/test/{http,model}/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', 'built-packages'],
  moduleNameMapper: {
    ...shared.moduleNameMapper,
    '^(\\.|\\.\\./http)/frameworks$': `${NEST_TESTS}support/frameworks.ts`,
  },
}

export default {
  testTimeout: 30_000,
  projects: [
    {
      ...shared,
      displayName: 'main',
      testMatch: ['<rootDir>/{packages/*/test,examples/*,test}/**/*.test.{ts,js}'],
      testPathIgnorePatterns: ['/node_modules/', NEST_TESTS],
    },
    { ...nest, displayName: 'nest 12' },
    {
      ...nest,
      displayName: 'nest 11',
      moduleNameMapper: {
        ...nest.moduleNameMapper,
        [`^@nestjs/(${NEST_PACKAGES})(/.*)?$`]: '<rootDir>/packages/nestjs/node_modules/nest11-$1$2',
      },
    },
  ],
}
