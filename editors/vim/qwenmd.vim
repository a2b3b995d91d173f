" qwenmd-ls for ALE. Copy this file to ~/.vim/ale_linters/markdown/.
" ALE runs it beside your other Markdown linters.

call ale#Set('markdown_qwenmd_executable', 'qwenmd-ls')

" ALE starts no server without a root. The server finds each file's project itself.
function! ale_linters#markdown#qwenmd#Root(buffer) abort
    let l:git = ale#path#FindNearestDirectory(a:buffer, '.git')

    return empty(l:git) ? expand('#' . a:buffer . ':p:h') : fnamemodify(l:git, ':h:h')
endfunction

call ale#linter#Define('markdown', {
\   'name': 'qwenmd',
\   'lsp': 'stdio',
\   'executable': {buffer -> ale#Var(buffer, 'markdown_qwenmd_executable')},
\   'command': '%e --stdio',
\   'project_root': function('ale_linters#markdown#qwenmd#Root'),
\})
