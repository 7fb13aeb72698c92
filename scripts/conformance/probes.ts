import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { ClaudeBuild } from '../../app/verify/claude/claude-build.ts'
import { copyMod } from '../../app/verify/claude/copy-mod.ts'
import { type Home, makeHome } from '../../app/verify/claude/home.ts'
import type { Fields } from '../../engine/protocol/fields.ts'
import type { Story } from '../../engine/protocol/story.ts'
import { parseStep } from '../../engine/steps/kinds.ts'
import { appHost, terminalHost } from './probe-hosts.ts'
import { comparable, withoutWording } from './probe-result.ts'
import type { Recording } from './recording.ts'

/** `setUp` is bash to run in the project first. With `isAwaited`, the probe's last save is waited for. */
type Probe = Story & { probe?: { setUp?: string; isAwaited?: boolean; uncompared?: string[] } }

const WAIT_MS = { start: 2500, step: 900, reload: 4000, lastSave: 60_000, look: 50 }

function writeProject({ world, probe }: Probe, { home, project }: Home): void {
  for (const [name, content] of Object.entries(world?.files ?? {})) {
    const path = join(project, name)
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true })
    if (name.endsWith('/')) continue
    writeFileSync(
      path,
      typeof content === 'string' ? content : Buffer.from((content as { base64: string }).base64, 'base64'),
    )
  }
  if (probe?.setUp)
    execFileSync('bash', ['-c', probe.setUp], { cwd: project, env: { PATH: process.env.PATH, HOME: home } })
}

/** Plays a probe in real time, with its calls made for real in a throwaway home, and gives what it saved. */
async function play(build: ClaudeBuild, story: Probe, mod: string): Promise<Fields> {
  const home = makeHome(build)
  const file = join(home.home, 'probe-out.json')
  const saved = (): string => (existsSync(file) ? readFileSync(file, 'utf8') : '{}')
  writeProject(story, home)
  const { surfaces: [surface] = [], columns = 160, rows = 40, fullscreen } = story
  const host = await (surface === 'desktop' || surface === 'vscode'
    ? appHost(build, { ...home, mods: [mod], surface })
    : terminalHost(build, { ...home, mods: [mod], columns, rows, fullscreen }))
  try {
    await sleep(WAIT_MS.start)
    for (const step of (story.steps ?? []).map(parseStep)) {
      if (step.kind === 'reload') appendFileSync(join(mod, 'hooks', 'register.js'), '\n// saved\n')
      else if (step.kind !== 'advance') await host.play(step)
      await sleep(step.kind === 'advance' ? step.advance : step.kind === 'reload' ? WAIT_MS.reload : WAIT_MS.step)
    }
    const deadline = performance.now() + (story.probe?.isAwaited ? WAIT_MS.lastSave : 0)
    while (!saved().includes('"done"') && performance.now() < deadline) await sleep(WAIT_MS.look)
  } finally {
    await host.close()
  }
  const names = {
    '<root>': mod,
    '<cwd>': home.project,
    '<home>': home.home,
    '<project>': home.project.replace(/\W/g, '-'),
  }
  return JSON.parse(
    Object.entries(names).reduce((text, [name, path]) => text.replaceAll(path, name), saved()),
  ) as Fields
}

/** `kit` is the mod that every probe's register.js is put into. */
export const probeRecording = (folder: string, kit: string): Recording => ({
  file: join(folder, 'real.json'),
  async record(build) {
    const read = (name: string): unknown => JSON.parse(readFileSync(join(folder, name), 'utf8'))
    const story = read('story.json') as Probe
    const { results: before = {} } = read('real.json') as { results?: Fields }
    const mod = copyMod(build, kit)
    cpSync(join(folder, 'register.js'), join(mod, 'hooks', 'register.js'))
    const lines = Object.entries(await play(build, story, mod)).flatMap(([name, result]) => {
      if (name === 'done' || name.startsWith('#') || story.probe?.uncompared?.includes(name)) return []
      // A result keeps its line unless the part that is compared has changed.
      const isSame = isDeepStrictEqual(comparable(name, result), comparable(name, before[name]))
      return `${JSON.stringify(name)}:${withoutWording(name, isSame ? before[name] : result)}`
    })
    return `{"results":{\n${lines.join(',\n')}\n}}\n`
  },
})
