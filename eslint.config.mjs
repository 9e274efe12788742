import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import tseslint from 'typescript-eslint'
import noImportCycle from './scripts/no-import-cycle.mjs'

/** The core's folders, lowest first. Each may import only from those before it. */
const CORE_LAYERS = 'time config algorithms keys matching rules stores stats slots engine http sources suites'.split(
  ' ',
)

const NOT_IN_CORE = {
  group: ['@spillway/*', 'express', 'koa', 'fastify', 'hono', '@nestjs/*', 'ioredis', 'redis'],
  message: 'The core imports no other Spillway package, no framework and no Redis client.',
}

const layering = CORE_LAYERS.map((folder, level) => {
  // Within stores/, `../store` is the Store interface. Importing the entry from there would be a circle.
  const entries = ['index', 'node', 'adapter', 'testing', 'internal', ...(folder === 'stores' ? [] : ['store'])]
  const later = [...CORE_LAYERS.slice(level + 1), ...entries]
  const upwards = { regex: `^(\\.\\./)+(${later.join('|')})(/|$)`, message: 'Imports in the core run one way.' }
  return {
    files: [`packages/core/src/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [NOT_IN_CORE, upwards] }] },
  }
})

/** What each package may import of the others, besides the core's main entry. */
const ENTRIES = {
  express: ['core/adapter', 'core/node'],
  fastify: ['core/adapter'],
  web: ['core/adapter'],
  koa: ['core/adapter'],
  nestjs: ['core/adapter', 'express/adapter', 'fastify/adapter'],
  redis: ['core/store'],
  sql: ['core/store'],
  prometheus: ['core/internal'],
  opentelemetry: ['core/internal'],
  cli: ['core/adapter', 'core/internal'],
  dashboard: ['core/internal'],
}

const packaging = Object.entries(ENTRIES).map(([name, entries]) => {
  const allowed = ['core', ...entries]
  const others = { regex: `^@spillway/(?!(${allowed.join('|')})$)`, message: `Import ${allowed.join(' or ')}.` }
  return { files: [`packages/${name}/src/**`], rules: { 'no-restricted-imports': ['error', { patterns: [others] }] } }
})

export default defineConfig(
  { ignores: ['**/dist/', 'tarballs/', 'coverage/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.{test,spec}.js'], languageOptions: { globals: globals.jest } },
  { files: ['**/*.{ts,tsx,mts,cts}'], extends: [tseslint.configs.recommended] },
  {
    files: ['packages/*/src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    plugins: { spillway: { rules: { 'no-import-cycle': noImportCycle } } },
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'spillway/no-import-cycle': 'error',
    },
  },
  layering,
  packaging,
)
