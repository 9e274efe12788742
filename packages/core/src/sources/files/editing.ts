// What an editor of rule files needs. It loads with the YAML library, on first use.
export { listedSpans } from './listed-spans'
export { fingerprint, isSame, pairRules, pairUp } from './pair-up'
export { replaceFile } from './replace-file'
export { ruleLines } from './rule-text'
export { isSentinelText, rewrite } from './rewrite'
export { ruleTexts } from './yaml-editor'
