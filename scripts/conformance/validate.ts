import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { copyMod } from '../../app/verify/claude/copy-mod.ts'
import { validationFacts } from '../../app/verify/validation-facts.ts'
import type { Recording } from './recording.ts'

/** JSON on one line, with a space after each comma and colon. */
const spaced = (value: unknown): string =>
  JSON.stringify(value, undefined, 1)
    .replace(/([[{])\n */g, '$1')
    .replace(/\n *([\]}])/g, '$1')
    .replace(/\n */g, ' ')

/** Each key of the file is a mod beside it. Fields that were not recorded, such as `mentions`, are kept. */
export const validateRecording = (file: string): Recording => ({
  file,
  async record(build) {
    const rows: string[] = []
    for (const [name, before] of Object.entries(JSON.parse(readFileSync(file, 'utf8')) as Record<string, object>)) {
      const folder = copyMod(build, join(dirname(file), name))
      const facts = validationFacts(await build.run(['plugin', 'validate', '--json', folder]))
      if (!facts) throw new Error(`plugin validate printed no report for ${name}`)
      const strict = await build.run(['plugin', 'validate', '--json', '--strict', folder])
      rows.push(`  ${JSON.stringify(name)}: ${spaced({ ...before, ...facts, strictExit: strict.code })}`)
    }
    return `{\n${rows.join(',\n')}\n}\n`
  },
})
