import { useEffect, useState } from 'react'

/** If the engine has not echoed the typing by now, it has refused it. */
const PATIENCE_MS = 2000

type Draft = { text: string; sent: ReadonlySet<string>; echo: string }

/**
 * The text to show in a field. The engine holds the real text, but its echo comes back a moment after each key, and
 * showing an old echo would undo the keys typed since, and break an IME's composition. So what was typed stands until
 * the engine answers with something else.
 */
export function useDraft(echo: string): [text: string, type: (text: string) => void] {
  const [draft, setDraft] = useState<Draft>()
  if (draft && draft.echo !== echo) setDraft(draft.sent.has(echo) ? { ...draft, echo } : undefined)

  useEffect(() => {
    if (!draft) return undefined
    const timer = setTimeout(() => setDraft(undefined), PATIENCE_MS)
    return () => clearTimeout(timer)
  }, [draft])

  const type = (text: string): void => setDraft(last => ({ text, echo, sent: new Set(last?.sent).add(text) }))
  return [draft?.text ?? echo, type]
}
