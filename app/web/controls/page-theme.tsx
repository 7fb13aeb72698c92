import { type ReactNode, useLayoutEffect, useState } from 'react'
import { Row } from '../parts/field.tsx'

const KEY = 'modstage-page-theme'

/** The page's own colours. They are a matter of taste, so they are kept in the browser and not in the URL. */
export function PageTheme(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem(KEY) ?? 'system')
  useLayoutEffect(() => {
    document.documentElement.dataset['pageTheme'] = theme
    localStorage.setItem(KEY, theme)
  }, [theme])
  return (
    <Row label="Page theme">
      <select value={theme} onChange={({ target }) => setTheme(target.value)}>
        <option>system</option>
        <option>light</option>
        <option>dark</option>
      </select>
    </Row>
  )
}
