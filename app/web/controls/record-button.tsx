import { type FormEvent, type ReactNode, useRef, useState } from 'react'
import { describeRecorded } from '../../wire/recorded.ts'
import { Tool } from '../parts/tool.tsx'
import { notify } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { getState } from '../state/store.ts'

const MOST_WORDS = 6

/** A name after the last thing done, which no story has yet. */
function suggestName(): string {
  const { timeline, scene, index } = getState()
  const done = timeline.actions.findLast(({ words }) => !/^(hover|the pointer)/.test(words))?.words
  const words = done
    ?.replace(/ on [a-z, ]+$/, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
  const wanted = words ? `after ${words.slice(0, MOST_WORDS).join(' ')}` : (scene?.story.name ?? 'recorded')
  const taken = new Set(index?.mods.find(({ id }) => id === index.open)?.stories?.map(({ name }) => name))
  let name = wanted
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`
  return name
}

/** Asks for a name, and has the server play the story and save it. */
export function RecordButton(): ReactNode {
  const menu = useRef<HTMLFormElement>(null)
  const field = useRef<HTMLInputElement>(null)
  const [isBusy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()

  const open = (): void => {
    if (!field.current || menu.current?.matches(':popover-open')) return
    if (!isBusy) field.current.value = suggestName()
    setFailure(undefined)
    menu.current?.showPopover()
    field.current.select()
    field.current.focus()
  }
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault()
    if (isBusy) return
    setBusy(true)
    setFailure(undefined)
    try {
      notify(describeRecorded(await ask('record', { name: field.current?.value ?? '' })).join(' '))
      menu.current?.hidePopover()
    } catch (error) {
      menu.current?.togglePopover(true)
      setFailure(`Nothing was saved. ${(error as Error).message}`)
    }
    setBusy(false)
  }

  return (
    <>
      <Tool icon="record" className="tool-primary" title="Save what you have done as a story file" onClick={open}>
        Record
      </Tool>
      <form ref={menu} className="menu record" popover="auto" role="dialog" aria-label="New story" onSubmit={save}>
        <label>
          Story name
          <input ref={field} type="text" required pattern=".*\S.*" autoComplete="off" readOnly={isBusy} />
        </label>
        <Tool type="submit" className="tool-primary" disabled={isBusy}>
          {isBusy ? 'Playing…' : 'Save'}
        </Tool>
        {failure && <p role="alert">{failure}</p>}
      </form>
    </>
  )
}
