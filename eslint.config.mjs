import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import tseslint from 'typescript-eslint'

/** The core's folders, lowest first. Each may import only from those before it. */
const CORE_LAYERS = [['time'], ['algorithms'], ['rules', 'stats', 'stores'], ['slots'], ['engine'], ['http']]

const NOT_IN_CORE = {
  group: ['@spillway/*', 'express', 'koa', '@nestjs/*', 'ioredis', 'redis'],
  message: 'The core imports no other Spillway package, no framework and no Redis client.',
}

const layering = CORE_LAYERS.flatMap((folders, level) =>
  folders.map((folder) => {
    const forbidden = CORE_LAYERS.slice(level)
      .flat()
      .filter((other) => other !== folder)
    const upwards = {
      regex: `^(\\.\\./)+(${[...forbidden, 'index', 'kit'].join('|')})(/|$)`,
      message: 'Imports in the core run one way.',
    }
    return {
      files: [`packages/core/src/${folder}/**`],
      rules: { 'no-restricted-imports': ['error', { patterns: [NOT_IN_CORE, upwards] }] },
    }
  }),
)

export default defineConfig(
  { ignores: ['**/dist/', 'tarballs/', 'coverage/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.{test,spec}.js'], languageOptions: { globals: globals.jest } },
  { files: ['**/*.{ts,tsx,mts,cts}'], extends: [tseslint.configs.recommended] },
  {
    files: ['packages/*/src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^@spillway/(?!core(/kit)?$)', message: 'A package imports from the core alone.' }] },
      ],
    },
  },
  layering,
)
