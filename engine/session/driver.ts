import type { Component } from '../protocol/component.ts'
import type { Intent } from '../protocol/intent.ts'
import type { StepForms } from '../protocol/step.ts'
import { siteRemark, raises, shownAs, SITES } from '../catalog/sites.ts'
import { composeFrame } from './compose-frame.ts'
import { refuseUnknownEvent, requestIdNamed } from './hooked.ts'
import { perform } from './intents.ts'
import { attach, detach, exit, reload } from './lifecycle.ts'
import { locate, tellClient } from './locate.ts'
import { metricsOf } from './measure-site.ts'
import { openPane, showPane } from './panes.ts'
import type { Runner } from './runner.ts'
import { reveal } from './scrolling.ts'
import { refusalOf, runCommand, send, typeLine } from './sending.ts'
import type { Deed, Driver } from './session-contract.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

function mount(stage: Stage, { mount: named, props = {}, requestId: given }: StepForms['mount']): void {
  const { name } = stage.options.mod
  const remark = siteRemark(stage.surface, named)
  if (remark) stage.report.remark(remark)
  if (!raises(stage.surface, named)) return
  const component = shownAs(named)
  const isSingle = ['band', 'beside-prompt', 'backdrop', 'prompt'].includes(SITES[component].region)
  const known = requestIdNamed(stage.mods.runtime.registrations, name, component)
  const open = component === 'Pane' ? stage.panes.shown?.args.id : undefined
  const requestId = (isSingle ? undefined : (given ?? open ?? known)) ?? SITES[component].requestId
  stage.extras.mount({ component, requestId, props: component === named ? props : {} })
  if (component !== 'Pane') return
  const pane = stage.panes.find(requestId)
  const title = typeof props.title === 'string' ? props.title : name
  void openPane(stage, pane?.plugin ?? name, pane?.args ?? { id: requestId, title }, { isAnswering: true })
  showPane(stage, requestId)
}

function redraw(stage: Stage, named: Component): void {
  const component = shownAs(named)
  for (const site of stage.sites.shown) if (site.request.component === component) site.needs = 'answer'
}

export function createDriver(stage: Stage, runner: Runner): Driver {
  function siteOf(id: string): Site {
    const site = stage.sites.get(id)
    if (!site) throw new Error(`No site is mounted as ${id}.`)
    return site
  }

  const command = (line: string): Promise<void> => send(stage, runner, () => runCommand(stage, line))
  const prompt: Driver['prompt'] = (text, script) => send(stage, runner, () => stage.mods.world.prompt(text, script))

  async function act(intent: Intent): Promise<Deed[]> {
    const deeds = await stage.report.deedsOf(() => runner.start(() => perform(stage, intent)))
    const sent = deeds.find(deed => deed.type === 'send')
    if (sent) await (sent.text.startsWith('/') ? command(sent.text) : prompt(sent.text))
    return deeds
  }

  return {
    story: stage.options.story,
    frame: () => composeFrame(stage),
    registrations: () => stage.mods.runtime.registrations,
    held: () => ({
      isPointerDown: stage.pointer.drag !== undefined,
      isPointerInClient: stage.pointer.isInClient,
      isChordOpen: stage.focus.isChordOpen,
    }),
    metrics: id => metricsOf(stage, siteOf(id)),
    async locate(spot) {
      const { site, ...hit } = await locate(stage, spot)
      return { ...hit, site: site?.id }
    },
    reveal: (id, path) => reveal(stage, siteOf(id), path),
    act,
    async command(line) {
      const refusal = refusalOf(stage, line)
      if (refusal && !stage.mods.areGone) throw refusal
      await typeLine(stage, runner, line.replace(/^\s*\/?/, '/'))
      await command(line)
    },
    prompt: (text, script) => typeLine(stage, runner, text).then(() => prompt(text, script)),
    advance: ms => runner.play(() => stage.mods.world.advance(ms), 'clock'),
    playToTurn: turn => runner.play(() => stage.mods.world.playToTurn(turn), 'replay'),
    changeWorld: fields => runner.play(() => stage.mods.world.change(fields)),
    reload: saved => runner.play(() => reload(stage, saved)),
    attach: surface => runner.play(() => attach(stage, surface)),
    detach: surface => runner.play(() => detach(stage, surface)),
    exit: () => runner.play(() => exit(stage)),
    raise(event, input) {
      refuseUnknownEvent(stage.mods.runtime.registrations, event)
      return runner.start(() => stage.mods.runtime.raise(event, input))
    },
    mount: step => runner.start(() => mount(stage, step)),
    redraw: component => runner.start(() => redraw(stage, component)),
    setWindow(state) {
      stage.extras.reduceMotion(state.isMotionReduced)
      return runner.start(() => stage.mods.runtime.setWindow(state))
    },
    tellClient: ({ site, ...client }, message) =>
      runner.start(() => tellClient(stage, { ...client, site: siteOf(site) }, message)),
  }
}
