import type { ReactNode } from 'react'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { Row } from '../parts/field.tsx'
import { notifyOfError } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { useStore } from '../state/store.ts'

const HOSTS = SURFACES.filter(surface => surface !== 'mobile')

async function move(from: Surface | undefined, to: Surface | undefined): Promise<void> {
  if (from) await ask('step', { detach: 'mobile', on: HOSTS })
  if (to) await ask('step', { attach: 'mobile', on: to })
}

/** Has the phone join another surface's session, or leave it. Either is a step of the timeline. */
export function PhoneSession(): ReactNode {
  const host = useStore(({ frames }) => frames.mobile?.attachedTo)
  return (
    <Row label="Session" title="Attached to another surface's session, one copy of the mod draws both">
      <select
        value={host ?? ''}
        onChange={({ target }) =>
          void move(
            host,
            HOSTS.find(each => each === target.value),
          ).catch(notifyOfError)
        }
      >
        <option value="">its own</option>
        {HOSTS.map(each => (
          <option key={each} value={each}>
            {each}'s
          </option>
        ))}
      </select>
    </Row>
  )
}
