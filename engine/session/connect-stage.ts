import type { Floor, Runtime, RuntimeOptions } from '../host/host-contract.ts'
import { bundleFile } from '../loader/bundle.ts'
import { loadMod } from '../loader/load-mod.ts'
import type { LogEntry } from '../protocol/log.ts'
import { shownAs } from '../catalog/sites.ts'
import { createWorld } from '../world/create-world.ts'
import { shownRoot } from '../world/setting.ts'
import { type Props, siteId } from './site.ts'
import type { Stage } from './stage.ts'
import { reportFault } from './transcript-rows.ts'
import { answerFloor } from './ui-floor.ts'

/** The events that an outcome lists. */
const HEARD = ['ui.open', 'ui.close', 'ui.scroll', 'ui.focus', 'ui.press', 'ui.input', 'ui.select']
const KEPT_EVENTS = 1000

/** The runtime, with each call into the mods counted as a sign that they are not at rest. */
function counted(runtime: Runtime, beat: () => void): Runtime {
  const counting =
    <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
    (...args: Args): Result => (beat(), call.apply(runtime, args))
  return {
    get registrations() {
      return runtime.registrations
    },
    hears: event => runtime.hears(event),
    raise: counting(runtime.raise),
    render: counting(runtime.render),
    operate: counting(runtime.operate),
    drawClient: counting(runtime.drawClient),
    sendToClient: counting(runtime.sendToClient),
    setWindow: counting(runtime.setWindow),
    unmount: site => runtime.unmount(site),
    idle: () => runtime.idle(),
    state: () => runtime.state(),
    close: () => runtime.close(),
  }
}

/** Gives a stage its world and its running mods. `wake` is called whenever either of them stirs. */
export async function connectStage(stage: Stage, wake: () => void): Promise<void> {
  const { host, mod, story, surface, theme, grants, isTraced } = stage.options
  const mods = [mod, ...(await Promise.all((story.with ?? []).map(folder => loadMod(folder))))]
  const test = story.test && { ...story.test, bundle: await bundleFile(story.test.file, mod.root) }
  const stir = (): void => {
    stage.activity.beat()
    wake()
  }
  const onLog = (entry: LogEntry): void => {
    if (entry.type === 'fault') reportFault(stage, entry.fault)
    stage.options.onLog?.(entry)
  }
  const floor: Floor = call => {
    stir()
    const answer = answerFloor(stage, call)
    if (answer instanceof Promise) answer.then(stir, stir)
    return answer
  }
  const onStale: RuntimeOptions['onStale'] = sites => {
    for (const { component, requestId, isClientOnly } of sites) {
      const site = stage.sites.get(siteId({ component: shownAs(component), requestId }))
      if (site) site.needs = isClientOnly ? (site.needs ?? 'fill') : 'answer'
    }
    stir()
  }
  const onHeard = (event: string, input: unknown): void => {
    if (stage.events.length < KEPT_EVENTS) stage.events.push({ event, ...(input as Props) })
  }

  stage.world = createWorld({
    mods,
    story,
    surface,
    theme,
    grants,
    onLog,
    onChange: stir,
    onPlayed: stage.options.onPlayed,
    presentation: () => ({
      isFullscreen: surface === 'terminal' ? stage.window.isFullscreen : surface !== 'mobile',
      columns: stage.window.columns,
    }),
  })
  const { clock } = stage.world
  const listen = { events: HEARD, onHeard }
  // A test's set-up has paths of its own. Otherwise no real folder is shown, so snapshots are the same on any machine.
  const shown = test ? mods : mods.map(each => ({ ...each, root: shownRoot(each) }))
  const runtime = await host.open({
    mods: shown,
    options: story.options,
    cwd: test ? undefined : stage.world.cwd,
    floor,
    clock,
    test,
    onLog,
    isTraced,
    listen,
    onStale,
  })
  stage.runtime = counted(runtime, () => stage.activity.beat())
}
