import { useEffect, useState } from 'react'
import type { SiteFrame, SiteId } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { FoundElement } from '../../wire/messages.ts'
import { notifyOfError } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { useAnswer } from '../state/use-answer.ts'
import { boxInPage } from './probe.ts'

/** Where an element shows on the stage, and where it was written. */
export function useElement(surface: Surface, site?: SiteFrame, path?: NodePath): Partial<FoundElement> {
  const found = useAnswer('element', site && path !== undefined ? { surface, site: site.id, path } : undefined, site)
  const [inPage, setInPage] = useState<Rect>()
  useEffect(() => {
    const isInPage = surface !== 'terminal' && site && path !== undefined
    const measuring = requestAnimationFrame(() => setInPage(isInPage ? boxInPage(surface, site, path) : undefined))
    return () => cancelAnimationFrame(measuring)
  }, [surface, site, path])
  return { ...found, box: found?.box ?? inPage }
}

/** Scrolls an element into view, with a step of the timeline if it has to move. */
export const reveal = (surface: Surface, site: SiteId, path: NodePath): void =>
  void ask('reveal', { surface, site, path }).catch(notifyOfError)
