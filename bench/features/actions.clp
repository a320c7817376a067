; An action is done, by the sandbox or by the engine.
(defplan work (for (work-actions ?)) => (do (turn 0)))
