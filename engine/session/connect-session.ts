import type { Floor, RuntimeOptions } from '../host/host-contract.ts'
import { bundleFile } from '../loader/bundle.ts'
import { loadMod } from '../loader/load-mod.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { LogEntry } from '../protocol/log.ts'
import { hideValues, sensitiveValues } from '../protocol/sensitive-options.ts'
import { shownAs } from '../catalog/sites.ts'
import { createWorld } from '../world/create-world.ts'
import { dirtyHost } from '../world/dirty-host.ts'
import { shownRoot } from '../world/setting.ts'
import { compileShaders } from './play-shader.ts'
import type { SessionOptions } from './session-contract.ts'
import { type Props, siteId } from './site.ts'
import { createShared, createStage, type Stage } from './stage.ts'
import { reportFault } from './transcript-rows.ts'
import { answerFloor } from './ui-floor.ts'

/** The events that an outcome lists. */
const HEARD = ['ui.open', 'ui.close', 'ui.scroll', 'ui.focus', 'ui.press', 'ui.input', 'ui.select']

/** A test's set-up has paths of its own. Otherwise no real folder is shown, so snapshots are the same on any machine. */
export const asShown = ({ story }: SessionOptions, mod: LoadedMod): LoadedMod =>
  story.test ? mod : { ...mod, root: shownRoot(mod) }

/** Makes a session's world and first stage, and loads its mods. `wake` is called whenever the mods or the world stir. */
export async function connectSession(options: SessionOptions, wake: () => void): Promise<Stage> {
  const { mod, story, surface, theme, grants, isTraced, onPlayed } = options
  const host = story.world?.dirt ? dirtyHost(options.host, story.world.dirt, options.onDirtied) : options.host
  const mods = [mod, ...(await Promise.all((story.with ?? []).map(folder => loadMod(folder))))]
  await compileShaders(mods)
  const test = story.test && { ...story.test, bundle: await bundleFile(story.test.file, mod.root) }
  let stage: Stage | undefined
  const stir = (): void => {
    stage?.work.stir()
    wake()
  }
  const secrets = sensitiveValues(mod.manifest.userConfig, story.options)
  const onLog = (given: LogEntry): void => {
    const entry = hideValues(given, secrets)
    if (stage && entry.type === 'fault') reportFault(stage, entry.fault)
    options.onLog?.(entry)
  }
  const acting = () => ({ surface: shared.stages.acting.surface, window: shared.stages.acting.window.size })
  const onCommandText = (text: string): void => shared.report.addSaid({ type: 'command', text })
  const world = createWorld({
    mods,
    story,
    surface,
    theme,
    grants,
    isLive: options.onFrame !== undefined,
    onLog,
    onChange: stir,
    onPlayed,
    onCommandText,
    onOption: (plugin, changed) => shared.mods.changeOptions(plugin, changed),
    acting,
  })
  const shown = mods.map(each => asShown(options, each))
  const shared = createShared(options, world, shown)
  stage = createStage(shared, surface)
  shared.stages.openOn(stage)
  // A test's set-up has started the session already, if it wanted one.
  if (surface === 'terminal' || test) shared.stages.attach(stage)

  const floor: Floor = call => {
    stir()
    const answer = answerFloor(shared.stages.acting, call)
    if (answer instanceof Promise) answer.then(stir, stir)
    return answer
  }
  const onStale: RuntimeOptions['onStale'] = ({ surface: on, component, requestId, isClientOnly }) => {
    const site = shared.stages.on(on)?.sites.get(siteId({ component: shownAs(component), requestId }))
    if (site) site.needs = isClientOnly ? (site.needs ?? 'fill') : 'answer'
    stir()
  }
  const onHeard = (event: string, input: unknown): void => shared.report.addEvent({ event, ...(input as Props) })
  const runtime = await host.open({
    mods: shown,
    options: story.options,
    cwd: test ? undefined : world.cwd,
    floor,
    clock: world.clock,
    test,
    onLog,
    isTraced,
    listen: { events: HEARD, onHeard },
    onStale,
  })
  shared.mods.run(runtime)
  return stage
}
