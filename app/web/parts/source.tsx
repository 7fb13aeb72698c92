import { type ReactNode, useEffect, useState } from 'react'
import { formatPlace, type SourcePlace } from '../../../engine/protocol/problem.ts'
import { gapAt, gapsOf } from '../../wire/coverage.ts'
import type { Excerpt } from '../../wire/messages.ts'
import { ask } from '../state/connection.ts'
import { useStore } from '../state/store.ts'

/** A place in the source, from the mod's folder. It opens in VS Code, or in any editor that takes its links. */
export function PlaceLink({ place }: { place: SourcePlace }): ReactNode {
  const root = useStore(({ scene }) => scene?.root)
  const isInside = root !== undefined && ['/', '\\'].some(slash => place.file.startsWith(root + slash))
  const file = isInside ? place.file.slice(root.length + 1) : place.file
  const path = formatPlace({ ...place, file: place.file.replaceAll('\\', '/').replace(/^\//, '') })
  return (
    <a
      className="place"
      href={`vscode://file/${encodeURI(path).replace(/[#?]/g, encodeURIComponent)}`}
      title="Open in the editor"
    >
      {formatPlace({ ...place, file })}
    </a>
  )
}

const UNREACHED = { lines: 'No story or walk ran this line', branch: 'No story or walk took a branch on this line' }

/** After an audit, and until the next save, what nothing reached is marked. */
export function SourceLines({ excerpt: { place, firstLine, lines } }: { excerpt: Excerpt }): ReactNode {
  const coverage = useStore(({ audit, edition }) =>
    audit?.edition === edition ? audit.coverage?.find(({ file }) => file === place.file) : undefined,
  )
  const gaps = coverage ? gapsOf(coverage) : []
  return (
    <pre className="source-lines">
      {lines.map((text, index) => {
        const line = firstLine + index
        const kind = gapAt(gaps, line)?.kind
        return (
          <span
            key={line}
            data-line={line}
            data-unreached={kind}
            title={kind && UNREACHED[kind]}
            aria-current={line === place.line || undefined}
          >
            {text}
            {'\n'}
          </span>
        )
      })}
    </pre>
  )
}

/** The lines round a place, fetched when it is first shown and again after each save. */
export function SourceAt({ place: { file, line } }: { place: SourcePlace }): ReactNode {
  const scene = useStore(state => state.scene)
  const [excerpt, setExcerpt] = useState<Excerpt>()
  useEffect(() => {
    ask('excerpt', { file, line }).then(setExcerpt, () => setExcerpt(undefined))
  }, [file, line, scene])
  return excerpt && <SourceLines excerpt={excerpt} />
}
