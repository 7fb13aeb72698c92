import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ClaudeBuild } from '../../app/verify/claude/claude-build.ts'
import { readJsonLines, type Recording, toJsonLines } from './recording.ts'

type Entry = { name: string; source: string }
type Reported = { module: string; verdict: string; refusal: { line: number } | null }

/** A report lists no shaders once it is too long. */
const BATCH = 40

async function recordBatch(build: ClaudeBuild, entries: Entry[]): Promise<object[]> {
  const folder = build.makeFolder()
  const elements = entries.map((_, index) => `<Shader module="./${index}.ts" />`)
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "shaders" }',
    'hooks/hooks.json': '{ "modules": ["./register.jsx"] }',
    'hooks/register.jsx': `export const register = on => on('ui.render', ($, e) => {
      const { Shader } = $.ui.resolve(e)
      return [${elements}][0]
    })`,
    ...Object.fromEntries(entries.map(({ source }, index) => [`hooks/${index}.ts`, source])),
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  const { stdout } = await build.run(['plugin', 'validate', '--json', folder])
  const report = JSON.parse(stdout) as { contents: { modules: { shaders: Reported[] }[] }[] }
  return entries.map(({ name, source }, index) => {
    const { verdict, refusal } = report.contents[0]!.modules[0]!.shaders.find(
      ({ module }) => module === `hooks/${index}.ts`,
    )!
    return { name, verdict, line: refusal?.line, source }
  })
}

/** Each line of the file is a shader's source, with its verdict and the line that is refused. */
export const shadersRecording = (file: string): Recording => ({
  file,
  async record(build) {
    const entries = readJsonLines<Entry>(file)
    const recorded: object[] = []
    for (let from = 0; from < entries.length; from += BATCH)
      recorded.push(...(await recordBatch(build, entries.slice(from, from + BATCH))))
    return toJsonLines(recorded)
  },
})
