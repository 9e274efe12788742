import { script } from '../connection/script'

// An app's rules are one hash: `version`, `serial`, and a document under the serial number of each revision kept.

/** The version of rules that were never saved. */
export const NO_VERSION = '0'
export const REVISIONS_KEPT = 20

/** Takes a known version and a count. Gives the present version and, if that is another, the latest documents. */
export const READ = script(`
local head = redis.call('HMGET', KEYS[1], 'version', 'serial')
local reply = { head[1] or '${NO_VERSION}' }
if head[1] and head[1] ~= ARGV[1] then
  for serial = head[2], math.max(1, head[2] - ARGV[2] + 1), -1 do
    reply[#reply + 1] = redis.call('HGET', KEYS[1], serial) or ''
  end
end
return reply
`)

/** Takes the version to replace, the new version and its document. Gives the version that is then present. */
export const WRITE = script(`
local present = redis.call('HGET', KEYS[1], 'version') or '${NO_VERSION}'
if present ~= ARGV[1] then return present end
local serial = redis.call('HINCRBY', KEYS[1], 'serial', 1)
redis.call('HSET', KEYS[1], 'version', ARGV[2], serial, ARGV[3])
redis.call('HDEL', KEYS[1], serial - ${REVISIONS_KEPT})
return ARGV[2]
`)
