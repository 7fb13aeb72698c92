import type { ControlIntent, Intent } from '../protocol/intent.ts'
import { Problem } from '../protocol/problem.ts'
import { isA } from '../sites/controls.ts'
import { inputHolding } from '../sites/fields.ts'
import { characters, KEY_NAMES, parseKey } from '../sites/keys.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { reportThrow } from './draw-faults.ts'
import { focusControl, focusSite } from './focusing.ts'
import { pasteText, pressKey } from './keyboard.ts'
import { movePointer } from './locate.ts'
import { metricsOf } from './measure-site.ts'
import { tick } from './notices.ts'
import { closeByHand, resize, showPane, toggleBand } from './panes.ts'
import { pointAtShader } from './play-shader.ts'
import { pointerDown, pointerMove, pointerUp, turnWheel } from './pointer.ts'
import type { Stage } from './stage.ts'
import { changeInput, pick, press, submitInput } from './work-control.ts'

const POINTER = { down: pointerDown, move: pointerMove, up: pointerUp }

async function workControl(stage: Stage, intent: ControlIntent): Promise<void> {
  const site = stage.sites.get(intent.site)
  const control = site?.controls.find(({ path }) => path === intent.path)
  if (site && intent.type === 'focus') return control ? focusControl(stage, site, control) : focusSite(stage, site.id)
  if (site && intent.type === 'press' && (isA(control, 'Button') || isA(control, 'Markdown'))) {
    return press(stage, site, control, intent.href)
  }
  if (site && intent.type === 'input' && isA(control, 'Input')) {
    const { text, isSubmit } = intent
    return isSubmit ? submitInput(stage, site, control, text) : changeInput(stage, site, control, inputHolding(text))
  }
  if (site && intent.type === 'select' && isA(control, 'Select')) return pick(stage, site, control, intent.value)
  stage.report.explainSilence('That control is no longer drawn.')
}

/** The page may have thrown on a tree that is gone by now, so this one is dropped only if measuring it throws too. */
async function recheck(stage: Stage, id: string, reason: string): Promise<void> {
  const site = stage.sites.get(id)
  if (!site?.tree || site.fault || site.thrownTree === site.tree) return
  site.thrownTree = site.tree
  site.measured = undefined
  await metricsOf(stage, site)
  if (!site.fault) reportThrow(stage, site, reason)
}

function pressNamedKey(stage: Stage, name: string): Promise<void> {
  const key = parseKey(name)
  if (key) return pressKey(stage, key)
  const names = `A key is one character or one of ${KEY_NAMES.join(', ')}, after any of ctrl+, shift+ and meta+.`
  throw new Problem(`There is no key called "${name}".`, { fix: didYouMean(name, KEY_NAMES) ?? names })
}

/** Does what the person did. It ends only when the hooks that heard it have, which may be never. */
export async function perform(stage: Stage, intent: Intent): Promise<void> {
  switch (intent.type) {
    case 'wheel':
      return turnWheel(stage, Math.trunc(intent.by), intent.at)
    case 'unheard-scroll':
      return
    case 'pointer':
      pointAtShader(stage, intent)
      return POINTER[intent.action](stage, intent.at)
    case 'pointer-leave':
      pointAtShader(stage, intent)
      return movePointer(stage, undefined)
    case 'key':
      return pressNamedKey(stage, intent.key)
    case 'text':
      return characters(intent.text).length === 1 ? pressNamedKey(stage, intent.text) : pasteText(stage, intent.text)
    case 'press':
    case 'focus':
    case 'input':
    case 'select':
      return workControl(stage, intent)
    case 'blur':
      return stage.focus.blur()
    case 'show-pane':
      return showPane(stage, intent.id)
    case 'close-pane':
      return closeByHand(stage, intent.id)
    case 'toggle-band':
      return toggleBand(stage)
    case 'answer':
      return stage.notices.question?.settle(intent.text)
    case 'tick':
      return tick(stage.notices.question, intent.option)
    case 'dismiss-toast':
      return stage.notices.dismissToast(intent)
    case 'threw':
      return recheck(stage, intent.site, intent.reason)
    case 'resize':
      return resize(stage, intent)
  }
}
