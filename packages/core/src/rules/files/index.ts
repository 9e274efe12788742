export { fileSource } from './file-source'
export { loadRules } from './rule-file'
