import './missing-fixture.css'
import { type ReactNode, useState } from 'react'
import type { MissingFixture } from '../../../engine/protocol/log.ts'
import type { Offer } from '../../wire/messages.ts'
import { abridged, describeRecorded, type Recorded } from '../../wire/recorded.ts'
import { PlaceLink } from '../parts/source.tsx'
import { Tool } from '../parts/tool.tsx'
import { notify, notifyOfError, openStory } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { commandThatRecords } from '../state/record-command.ts'
import { getState, useStore } from '../state/store.ts'
import { AllowOnce } from './allow-once.tsx'

const copy = (text: string, next: string): void =>
  void navigator.clipboard.writeText(text).then(() => notify(`Copied. ${next}`), notifyOfError)

/** A story that is written in code is saved as a copy, which is then the one to show. */
function announce(saved: Recorded, next = ''): void {
  const { index, scene } = getState()
  if (saved.name !== scene?.story.name) openStory(index?.open, saved.name)
  notify([...describeRecorded(saved), next].join(' ').trim())
}

/** A call that the story has no answer for, and each way to give it one. */
export function Missing({ call }: { call: MissingFixture }): ReactNode {
  const { event, summary, world, nearest, place, isStubbed } = call
  const [offer, setOffer] = useState<Offer>()
  const command = useStore(state => commandThatRecords(state, [call]))
  const isSavable = useStore(({ scene }) => !scene?.story.test)
  const isRunnable = !event.startsWith('fs.') && command !== undefined
  const text = `"world": ${JSON.stringify(world)}`
  const add = (): void =>
    void ask('addFixture', world).then(saved => announce(saved, 'Fill in the answer there.'), notifyOfError)
  return (
    <>
      <p>
        No fixture answers <code>{abridged(summary)}</code>, so{' '}
        {isStubbed ? 'a stub made the reply up' : 'it failed as it really would'}.{' '}
        {nearest && (
          <>
            The nearest is <code>{abridged(nearest)}</code>.{' '}
          </>
        )}
        {place && <PlaceLink place={place} />}
      </p>
      <p className="fixture">
        <code>{abridged(text)}</code>
        <Tool onClick={() => copy(text, 'Paste it into a story, and fill in the answer.')}>Copy fixture</Tool>
        {isSavable && <Tool onClick={add}>Add to story</Tool>}
      </p>
      {command && (
        <p className="fixture">
          <code>{command}</code>
          <Tool onClick={() => copy(command, 'Run it in the folder of a real project.')}>Copy command</Tool>
          {isRunnable && (
            <Tool onClick={() => void ask('offer', { summary }).then(setOffer, notifyOfError)}>Allow once…</Tool>
          )}
        </p>
      )}
      {offer && <AllowOnce offer={offer} onKept={announce} onClose={() => setOffer(undefined)} />}
    </>
  )
}
