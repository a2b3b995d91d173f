;;; emacs.el --- A finding, a hover, a jump and a fix through Eglot  -*- lexical-binding: t; -*-

(require 'qwenmd)

(defvar test-root default-directory)

(defun test-await (what condition)
  (let ((deadline (+ (float-time) 90)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (error "Timed out waiting for %s; findings: %S"
               what (mapcar #'flymake-diagnostic-text (flymake-diagnostics))))
      (accept-process-output nil 0.05))))

(defun test-visit (name)
  (find-file (expand-file-name name test-root))
  ;; `eglot-ensure' waits for the command loop, which batch mode lacks.
  (run-hooks 'post-command-hook)
  (test-await "the server" #'eglot-managed-p))

(defun test-finding-p (text)
  ;; So does Flymake's first check.
  (flymake-start)
  (seq-some (lambda (finding) (string-search text (flymake-diagnostic-text finding)))
            (flymake-diagnostics)))

;; The user's own server for ordinary Markdown is already running.  Any server will do.
(let ((mode (symbol-function 'qwenmd--parent-mode)))
  (find-file "docs/style.md")
  (when (derived-mode-p 'qwenmd-mode)
    (error "Ordinary Markdown is in qwenmd-mode"))
  (funcall mode)
  (eglot (list mode) (eglot--current-project) 'eglot-lsp-server '("qwenmd-ls" "--stdio") '("markdown")))
(test-await "the other server" #'eglot-managed-p)
(defvar test-other-server (eglot-current-server))

(test-visit "QWEN.md")
(when (eq (eglot-current-server) test-other-server)
  (error "QWEN.md went to the server for ordinary Markdown"))
(test-await "the finding" (lambda () (test-finding-p "docs/absent.md")))

(search-forward "@docs/sty")
(let (hover)
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (test-await "the hover" (lambda () (and hover (string-search "Prices are whole cents." hover)))))

(xref-find-definitions (xref-backend-identifier-at-point 'eglot))
(test-await "the jump" (lambda () (string-suffix-p "/docs/style.md" (buffer-file-name))))
(unless (eq (eglot-current-server) test-other-server)
  (error "Ordinary Markdown was taken from its own server"))

(test-visit ".qwen/QWEN.local.md")
(test-await "the finding" (lambda () (test-finding-p "local-not-ignored")))
(eglot-execute (eglot-current-server)
               (seq-find (lambda (action) (string-search ".gitignore" (plist-get action :title)))
                         (eglot-code-actions (point-min) (line-end-position))))
(test-await "the fix to clear its finding" (lambda () (not (test-finding-p "local-not-ignored"))))
