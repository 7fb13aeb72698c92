import { useEffect, useState } from 'react'
import type { SiteId } from '../../../engine/protocol/frame.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { getState, type Probe, setState, useStore } from '../state/store.ts'
import { useAnswer } from '../state/use-answer.ts'

export type Choice = { surface: Surface; site: SiteId; path: NodePath }

const isSame = (one?: Choice, other?: Choice): boolean => JSON.stringify(one) === JSON.stringify(other)

/** The element at a place on the stage. The engine finds the terminal's, and the browser has found any other. */
function useElementAt(probe: Probe | undefined, drawn?: unknown): Choice | undefined {
  const query =
    probe?.surface === 'terminal' ? { surface: probe.surface, site: probe.site, cell: probe.cell } : undefined
  const path = useAnswer('element', query, drawn)?.path ?? probe?.path
  return probe && path !== undefined ? { surface: probe.surface, site: probe.site, path } : undefined
}

/** The latest of a changing choice, kept while there is none. */
function useLatest(choice: Choice | undefined): [Choice | undefined, (choice: Choice) => void] {
  const [latest, setLatest] = useState<Choice>()
  if (choice && !isSame(choice, latest)) setLatest(choice)
  return [latest, setLatest]
}

/** The element under the pointer. Off the stage, the one that was clicked last, or else pointed at last. */
export function useChoice(): { choice?: Choice; isPinned: boolean; pin(choice: Choice): void } {
  const probe = useStore(state => state.probe)
  const [earlier] = useState(() => getState().clicked)
  const clicked = useStore(state => (state.clicked === earlier ? undefined : state.clicked))
  const [pointed] = useLatest(
    useElementAt(
      probe,
      useStore(({ frames }) => probe && frames[probe.surface]),
    ),
  )
  const [pinned, setPinned] = useLatest(useElementAt(clicked))
  const choice = probe ? pointed : (pinned ?? pointed)

  const surface = choice?.surface
  useEffect(() => void (surface && setState({ active: surface })), [surface])
  const pin = (chosen: Choice): void => {
    setState({ clicked: undefined })
    setPinned(chosen)
  }
  return { choice, pin, isPinned: pinned !== undefined && isSame(choice, pinned) }
}
