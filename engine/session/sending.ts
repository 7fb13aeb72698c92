import { Problem } from '../protocol/problem.ts'
import { hostedStartRemark } from './hosted-start.ts'
import { exit } from './lifecycle.ts'
import { clearPrompt, isTypingHeard, typeInPrompt } from './prompt-box.ts'
import type { Runner } from './runner.ts'
import type { Stage } from './stage.ts'

const TIPS = [{ id: 'sample-tip', source: 'shipped', priority: 0, sessionsSinceShown: null }]

/** Pastes a step's line into the prompt, unless steps before it typed there. Whatever the hooks make of it, the step's own line is sent. */
export async function typeLine(stage: Stage, runner: Runner, line: string): Promise<void> {
  if (!isTypingHeard(stage) || !stage.prompt.isEmpty || stage.notices.question) return
  stage.focus.blur()
  await runner.start(() => typeInPrompt(stage, line))
}

/** Plays what the person sent. By then the prompt has the keys and is empty. */
export async function send(stage: Stage, runner: Runner, play: () => Promise<void>): Promise<void> {
  const { mods, work } = stage
  stage.focus.blur()
  stage.window.scrollBack(-Infinity)
  stage.pointer.select(undefined)
  await runner.play(async () => {
    clearPrompt(stage)
    await play()
    const isTipDue = stage.isTerminal && !mods.areGone && mods.runtime.hears('ui.tip')
    if (isTipDue) work.launch(mods.runtime.raise('ui.tip', { candidates: TIPS }))
  })
  stage.pointer.keepText(undefined)
}

/** Why a line that begins with `/` cannot be sent. It is asked before the mod hears anything of the line. */
export function refusalOf(stage: Stage, line: string): Problem | undefined {
  const found = stage.mods.world.commandOf(line)
  if (!(found instanceof Problem)) return undefined
  return new Problem(found.message, { fix: hostedStartRemark(stage) ?? found.fix })
}

export async function runCommand(stage: Stage, line: string): Promise<void> {
  const unanswered = await stage.mods.world.command(line)
  if (unanswered === 'exit' || unanswered === 'quit') await exit(stage)
}
