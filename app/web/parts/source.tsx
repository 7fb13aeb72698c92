import { type ReactNode, useEffect, useState } from 'react'
import { formatPlace, type SourcePlace } from '../../../engine/protocol/problem.ts'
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

export const SourceLines = ({ excerpt: { place, firstLine, lines } }: { excerpt: Excerpt }): ReactNode => (
  <pre className="source-lines">
    {lines.map((text, index) => (
      <span key={index} data-line={firstLine + index} aria-current={firstLine + index === place.line || undefined}>
        {text}
        {'\n'}
      </span>
    ))}
  </pre>
)

/** The lines round a place, fetched when it is first shown and again after each save. */
export function SourceAt({ place: { file, line } }: { place: SourcePlace }): ReactNode {
  const scene = useStore(state => state.scene)
  const [excerpt, setExcerpt] = useState<Excerpt>()
  useEffect(() => {
    ask('excerpt', { file, line }).then(setExcerpt, () => setExcerpt(undefined))
  }, [file, line, scene])
  return excerpt && <SourceLines excerpt={excerpt} />
}
