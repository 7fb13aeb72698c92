import '../../renderers/shared/fonts.css'
import './styles/page.css'
import './styles/parts.css'
import { createRoot } from 'react-dom/client'
import { Page } from './page.tsx'
import { connect } from './state/connection.ts'
import { followHistory } from './state/history.ts'

followHistory()
connect()
createRoot(document.getElementById('page') as HTMLElement).render(<Page />)
