" Not setfiletype, since Vim has already taken the file for Jess.
autocmd BufNewFile,BufRead *.clp setlocal filetype=wits
