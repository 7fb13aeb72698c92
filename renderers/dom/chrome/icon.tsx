import type { ReactNode } from 'react'

const PATHS = {
  close: 'M4 4l8 8M12 4l-8 8',
  down: 'M4.5 6.5L8 10l3.5-3.5',
  right: 'M6.5 4.5L10 8l-3.5 3.5',
  left: 'M10 3L5 8l5 5',
  up: 'M8 12.5v-9M4 7.5l4-4 4 4',
  plus: 'M8 3.5v9M3.5 8h9',
  more: 'M3.5 8h.01M8 8h.01M12.5 8h.01',
  sidebar:
    'M3.5 3h9A1.5 1.5 0 0 1 14 4.5v7a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5v-7A1.5 1.5 0 0 1 3.5 3zM6 3v10',
  files: 'M6 2h4.5L13 4.5V11H6zM6 5H3v9h7v-3',
  search: 'M9.5 2.5a4 4 0 1 1 0 8 4 4 0 0 1 0-8zM6.6 9.4L2.5 13.5',
  branch:
    'M5 5.5v5M5 2.5a1.5 1.5 0 1 1 0 3 1.5 1.5 0 0 1 0-3zM5 10.5a1.5 1.5 0 1 1 0 3 1.5 1.5 0 0 1 0-3zM11 4a1.5 1.5 0 1 1 0 3 1.5 1.5 0 0 1 0-3zM11 7c0 2.5-6 1-6 3.5',
  blocks: 'M2.5 4.5H7V9h4.5v4.5h-9zM2.5 9H7v4.5M9.5 2H14v4.5H9.5z',
  chat: 'M3.5 3h9a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H7.5L4.5 13.5V11h-1a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1z',
  signal: 'M2.5 12v-1.5M6 12V8.5M9.5 12V6.5M13 12V4',
  battery: 'M2.5 5h9a1 1 0 0 1 1 1v4a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM14.7 7.3v1.4M4 7.3h6v1.4H4z',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 16 16" className={`host-icon is-${name}`}>
      <path d={PATHS[name]} />
    </svg>
  )
}
