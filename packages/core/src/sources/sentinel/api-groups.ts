import { RE2JS } from 're2js'
import type { ConfigIssue } from '../../config/config-error'
import { field } from '../../config/fields'
import type { Resource } from '../../rules/rule'
import { MAX_RULES } from '../../rules/validate'
import { antPath, exactPath, type PathPattern } from './paths'
import { check, code, COMMON_FIELDS, fail, list } from './reader'

const GROUP_FIELDS = { apiName: field.text(), predicateItems: list() }
const PREDICATE_FIELDS = { pattern: field.optional(field.text()), matchStrategy: code(2), items: list() }

const PREFIX = 1
const REGEX = 2
const MAX_NESTING = 8

/** The paths of a list of predicates, each of which is a pattern or a further list. */
function pathsOf(predicates: readonly unknown[], listPath: ConfigIssue['path'], depth = 0): PathPattern[] {
  if (depth > MAX_NESTING) fail(listPath, `they are nested more than ${MAX_NESTING} deep.`, 'ERR_SPILLWAY_TOO_LARGE')
  return predicates.flatMap((input, i) => {
    const path = [...listPath, i]
    const { pattern, matchStrategy, items } = check(PREDICATE_FIELDS, input, path)
    if (pattern === undefined) {
      if (!items) fail([...path, 'pattern'], 'a predicate needs it, or items.', 'ERR_SPILLWAY_MISSING_OPTION')
      return pathsOf(items, [...path, 'items'], depth + 1)
    }
    if (items?.length) {
      fail(
        [...path, 'items'],
        'they cannot be used with pattern. Make it one of them.',
        'ERR_SPILLWAY_CONFLICTING_OPTIONS',
      )
    }
    if (!(matchStrategy === REGEX ? /^[\^(?:\\]*\// : /^\//).test(pattern)) {
      fail([...path, 'pattern'], 'a pattern must start with /, so that it matches paths and nothing else.')
    }
    if (matchStrategy === REGEX) return { regex: pattern }
    if (matchStrategy !== PREFIX) return exactPath(pattern)
    return antPath(/[*?{]/.test(pattern) ? pattern : `${pattern}/**`)
  })
}

/** A gateway's API groups. In Sentinel a request enters each group that it matches as a resource, so any rule can name one. */
export class ApiGroups {
  private readonly resources = new Map<string, Resource>()
  private comparisons = 0

  /** Adds an `ApiDefinition` as one resource, so that its paths share a budget or a breaker. */
  add(input: unknown): void {
    const { apiName, predicateItems = [] } = check(GROUP_FIELDS, input)
    const paths = pathsOf(predicateItems, ['predicateItems'])
    if (this.has(apiName)) fail(['apiName'], 'an earlier group has the same name.', 'ERR_SPILLWAY_DUPLICATE_NAME')
    if (paths.length === 0) fail(['predicateItems'], 'a group needs at least one.', 'ERR_SPILLWAY_MISSING_OPTION')
    const [{ route, regex }] = paths as [PathPattern]
    this.resources.set(
      apiName,
      paths.length > 1 ? { regex: paths.map((it) => `(?:${it.regex})`).join('|') } : (route ?? { regex }),
    )
  }

  has(name: string): boolean {
    return this.resources.has(name)
  }

  get(name: string): Resource | undefined {
    return this.resources.get(name)
  }

  /** Translates a rule. If it has `regex: true`, it is also translated for each group whose name it matches. */
  expand<T>(input: unknown, translate: (input: unknown, groups: ApiGroups) => T): T[] {
    const translated = translate(input, this)
    const rule = input as Record<string, unknown>
    const { resource, regex } = check(COMMON_FIELDS, { resource: rule.resource, regex: rule.regex })
    if (!regex || this.resources.size === 0) return [translated]
    this.comparisons += this.resources.size
    if (this.comparisons > MAX_RULES) {
      fail(['regex'], `regex rules times API groups are more than ${MAX_RULES}. Keep fewer.`, 'ERR_SPILLWAY_TOO_LARGE')
    }
    const pattern = RE2JS.compile(resource)
    const names = [...this.resources.keys()].filter((name) => pattern.testExact(name))
    return [translated, ...names.map((name) => translate({ ...rule, resource: name, regex: false }, this))]
  }
}
