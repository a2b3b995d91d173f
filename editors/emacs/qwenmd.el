;;; qwenmd.el --- Eglot set-up for Qwen Code's instruction files  -*- lexical-binding: t; -*-

;; Package-Requires: ((emacs "29.1"))

;;; Commentary:

;; Put this file on `load-path' and add (require 'qwenmd) to your init file.
;;
;; Eglot runs one server in a buffer.  Qwen Code's files therefore get a mode
;; of their own, and other Markdown keeps its usual server.  For a file that
;; is only imported, run M-x qwenmd-mode.

;;; Code:

(require 'eglot)

(defalias 'qwenmd--parent-mode
  (if (require 'markdown-mode nil t) 'markdown-mode 'text-mode))

(define-derived-mode qwenmd-mode qwenmd--parent-mode "Qwen"
  "Major mode for the Markdown files that Qwen Code loads."
  (eglot-ensure))

;; Eglot hands a buffer to a running server of its mode's parent, so the mode
;; keeps the parent's keys, colours and hooks but does not name it.
(put 'qwenmd-mode 'derived-mode-parent nil)

(add-to-list 'auto-mode-alist
             `(,(rx "/" (or "QWEN" "QWEN.local" "AGENTS" (seq ".qwen/" (+ nonl))) ".md" eos)
               . qwenmd-mode))

(add-to-list 'eglot-server-programs
             '((qwenmd-mode :language-id "markdown") "qwenmd-ls" "--stdio"))

(provide 'qwenmd)
;;; qwenmd.el ends here
