import { type FormEvent, type ReactNode, useState } from 'react'
import { stepOfPrompt } from '../../../engine/protocol/step.ts'
import { Icon } from '../parts/icon.tsx'
import { Tool } from '../parts/tool.tsx'
import { changeView, playStep } from '../state/actions.ts'
import { activeInspection, useStore } from '../state/store.ts'

/** Claude Code's prompt, for all four surfaces at once. */
export function Prompt(): ReactNode {
  const commands = useStore(state => activeInspection(state)?.commands)
  const isUnlinked = useStore(({ view }) => view.isUnlinked)
  const active = useStore(state => state.active)
  const isLost = useStore(({ link }) => link === 'lost')
  const [text, setText] = useState('')
  const example = commands?.[0] ? `/${commands[0].name}` : 'a /command'

  // A line that could not be sent comes back, unless another has been begun.
  const sendLine = async (line: string): Promise<void> => {
    setText('')
    if (!(await playStep(stepOfPrompt(line)))) setText(typed => typed || line)
  }
  const submit = (event: FormEvent): void => {
    event.preventDefault()
    if (text.trim() !== '' && !isLost) void sendLine(text)
  }
  return (
    <form className="prompt" onSubmit={submit}>
      <Icon name="chevron" />
      <input
        aria-label="Prompt"
        placeholder={`Type ${example} or a prompt`}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {!isLost && text.startsWith('/') && !text.includes(' ') && (
        <ul className="prompt-commands" aria-label="Commands">
          {commands
            ?.filter(({ name }) => `/${name}`.startsWith(text))
            .slice(0, 8)
            .map(({ name, description }) => (
              <li key={name}>
                <button type="button" onClick={() => void sendLine(`/${name}`)}>
                  <code>/{name}</code>
                  <span>{description}</span>
                </button>
              </li>
            ))}
        </ul>
      )}
      <Tool
        icon="link"
        aria-label="Link the surfaces"
        title="When linked, commands and presses go to all four surfaces"
        aria-pressed={!isUnlinked}
        onClick={() => changeView({ isUnlinked: !isUnlinked })}
      >
        {isUnlinked ? `${active} only` : 'Linked'}
      </Tool>
    </form>
  )
}
