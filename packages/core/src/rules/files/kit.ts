export { formatRules } from './format-rules'
export { FILE_FIELDS, parseRuleText } from './rule-text'
