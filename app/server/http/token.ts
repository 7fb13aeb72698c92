import { createHmac, randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

const SECRET_BYTES = 32

function readSecret(file: string): Buffer | undefined {
  try {
    const secret = readFileSync(file)
    return secret.length === SECRET_BYTES ? secret : undefined
  } catch {
    return undefined
  }
}

function userSecret(): Buffer {
  const fresh = randomBytes(SECRET_BYTES)
  try {
    const cache = process.env['XDG_CACHE_HOME'] || process.env['LOCALAPPDATA'] || join(homedir(), '.cache')
    const file = join(cache, 'modstage', 'preview-secret-1')
    const kept = readSecret(file)
    if (kept) return kept
    mkdirSync(join(cache, 'modstage'), { recursive: true, mode: 0o700 })
    writeFileSync(file, fresh, { mode: 0o600 })
  } catch {
    // With nowhere to keep it, the token lasts for this run only.
  }
  return fresh
}

/** The same for each run on one folder, so that an open page can reconnect; and no use for any other folder. */
export const tokenFor = (path: string): string =>
  createHmac('sha256', userSecret()).update(path).digest('hex').slice(0, 32)
