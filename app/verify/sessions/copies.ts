import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { hooksFileOf, readHooksFiles } from '../../../engine/loader/read-hooks-file.ts'
import { isInside } from '../../../engine/loader/resolve-import.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Fields } from '../../../engine/protocol/fields.ts'
import type { ClaudeBuild } from '../claude/claude-build.ts'
import { copyMod } from '../claude/copy-mod.ts'
import { verifyAsset, writeStandInMod } from '../claude/stand-in-mod.ts'
import { SHOWN_CALLS } from './observation.ts'

export const LISTENER = 'modstage-listener'
const FLOOR = 'modstage-floor'

/** The calls, and the one tool, that Claude Code answers itself. None of them leaves its process. */
export const PASSED =
  `ui.open ui.close ui.panes ui.place ui.scroll ui.focus ui.selection ui.view ui.toast ui.status ui.log
  ui.notice ui.invalidate ui.blit ui.render ui.resolve ui.message theme.set theme.clear state.get state.set prompt.read
  prompt.fill prompt.paint prompt.suggest command.register session.surface session.surfaces session.append wasm.compile
  AskUserQuestion`.split(/\s+/)
/** Parts of a plugin that Claude Code would start as programs, or that could configure one. */
const PROGRAMS = ['.mcp.json', '.lsp.json', 'monitors', 'settings.json']

/** The story's mods as Claude Code may have them, with the story's own first. */
export type Copies = { mods: LoadedMod[]; moduleFile: string }

/** A link in the copy may lead back to the original, which is never written. */
function writeJson(copy: string, file: string, value: unknown): void {
  mkdirSync(dirname(file), { recursive: true })
  if (!isInside(copy, realpathSync(dirname(file)))) {
    throw new Problem(`${relative(copy, dirname(file))} is a link that leads out of a copy of the mod.`, {
      fix: 'Make it a folder or a relative link, or leave --sessions out.',
    })
  }
  rmSync(file, { force: true })
  writeFileSync(file, JSON.stringify(value))
}

/** A copy with nothing to run but its hooks module, and with the story's options as its defaults. */
async function copyModule(build: ClaudeBuild, { root, manifest, name }: LoadedMod, options: Fields = {}) {
  const copy = copyMod(build, root)
  const [module] = readHooksFiles(copy, manifest).flatMap(file => file.module?.file ?? [])
  const userConfig = Object.entries(manifest.userConfig ?? {}).map(([key, field]) => [
    key,
    { ...field, ...(key in options && { default: options[key] }), required: false, sensitive: false },
  ])
  for (const part of PROGRAMS) rmSync(join(copy, part), { recursive: true, force: true })
  const { version, types } = manifest
  writeJson(copy, join(copy, '.claude-plugin', 'plugin.json'), {
    name,
    version,
    types,
    userConfig: Object.fromEntries(userConfig),
  })
  writeJson(copy, hooksFileOf(copy), { modules: [`./${relative(join(copy, 'hooks'), module ?? '')}`] })
  return { mod: await loadMod(copy), moduleFile: module ?? '' }
}

export async function copyMods(
  build: ClaudeBuild,
  mod: LoadedMod,
  others: string[] = [],
  options?: Fields,
): Promise<Copies> {
  const own = await copyModule(build, mod, options)
  const beside = await Promise.all(others.map(async folder => (await copyModule(build, await loadMod(folder))).mod))
  return { mods: [own.mod, ...beside], moduleFile: own.moduleFile }
}

type Setup = { socket: string; cwd: string; nouns?: string[] }

/** Writes the two plugins that the mods run between. `nouns` are the calls that the mods add to `$`. */
export function writeEnds(build: ClaudeBuild, { mods }: Copies, { socket, cwd, nouns = [] }: Setup) {
  const MODS = mods.map(({ name }) => name)
  const constants = {
    SOCKET: socket,
    CWD: cwd,
    MOD: MODS[0],
    MODS,
    SHOWN_CALLS,
    PASSED: [...PASSED, ...nouns],
    STREAMS: ['process.spawn', 'turn.step'],
  }
  const files = {
    'hooks/post.js': verifyAsset('post.js'),
    'hooks/setup.js': Object.entries(constants)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)}\n`)
      .join(''),
  }
  return {
    listener: writeStandInMod(build, verifyAsset('listener-hooks.js'), files, LISTENER),
    floor: writeStandInMod(build, verifyAsset('floor-hooks.js'), files, FLOOR),
  }
}
