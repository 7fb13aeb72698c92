import type { ReactNode } from 'react'

/** Strokes on a 16-pixel grid. */
const PATHS = {
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3',
  chevron: 'M6 4l4 4l-4 4',
  back: 'M10 4l-4 4l4 4',
  play: 'M5 3.2v9.6l7.6-4.8z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  restart: 'M3 8a5 5 0 1 0 1.6-3.7L2.8 6M2.8 2.8V6H6',
  link: 'M6.5 9.5l3-3M7.2 4.6l.9-.9a3 3 0 0 1 4.2 4.2l-.9.9M8.8 11.4l-.9.9a3 3 0 0 1-4.2-4.2l.9-.9',
  sliders: 'M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 3.5v3M6 9.5v3',
  sun: 'M8 5.3a2.7 2.7 0 1 0 0 5.4a2.7 2.7 0 0 0 0-5.4zM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9',
  moon: 'M13.2 9.6A5.6 5.6 0 0 1 6.4 2.8a5.6 5.6 0 1 0 6.8 6.8z',
  download: 'M8 2.5v7.5M5 7.2l3 3l3-3M3 13h10',
  record: 'M8 2.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11zM8 6.6a1.4 1.4 0 1 0 0 2.8a1.4 1.4 0 0 0 0-2.8z',
  expand: 'M9.5 3H13v3.5M6.5 13H3V9.5M13 3L9.3 6.7M3 13l3.7-3.7',
  shrink: 'M12.5 6.7H9.3V3.5M3.5 9.3h3.2v3.2M13 3L9.3 6.7M3 13l3.7-3.7',
  dock: 'M3.5 3h9a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM2.5 9.5h11',
  compare: 'M3.5 3h9a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM8 1.5v13',
  close: 'M4 4l8 8M12 4l-8 8',
  warning: 'M8 2.5l6 10.5H2zM8 6.8v2.7M8 11.3v.1',
  info: 'M8 2.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11zM8 7.6v3M8 5.4v.1',
}
export type IconName = keyof typeof PATHS

export const Icon = ({ name }: { name: IconName }): ReactNode => (
  <svg className="icon" viewBox="0 0 16 16" aria-hidden>
    <path d={PATHS[name]} />
  </svg>
)
