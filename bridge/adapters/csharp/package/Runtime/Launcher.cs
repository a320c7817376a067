using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Wits
{
    /// <summary>Runs wits as a child process, and collects what it prints.</summary>
    sealed class Launcher
    {
        const string Listening = "wits: listening on tcp ";

        public readonly ConcurrentQueue<string> Lines = new ConcurrentQueue<string>();

        readonly Process child = new Process();
        readonly string startFailure;
        volatile string address;
        int openOutputs = 2;

        public Launcher(string program, string scenario, IEnumerable<string> arguments)
        {
            var start = child.StartInfo;
            start.FileName = program;
            start.UseShellExecute = false;
            start.CreateNoWindow = true;
            start.RedirectStandardOutput = start.RedirectStandardError = true;
            start.StandardOutputEncoding = start.StandardErrorEncoding = Encoding.UTF8;
            // Mono ignores ArgumentList.
            start.Arguments = $"run {Quoted(scenario)} --tcp 0 --exit-with-engine "
                + string.Join(" ", arguments.Select(Quoted));
            child.OutputDataReceived += (sender, line) => Take(line.Data);
            child.ErrorDataReceived += (sender, line) => Take(line.Data);
            try
            {
                child.Start();
                child.BeginOutputReadLine();
                child.BeginErrorReadLine();
            }
            catch (Win32Exception)
            {
                startFailure = $"cannot start '{program}'; put it on the PATH, or name it in "
                    + "the option Program or the variable WITS";
            }
        }

        /// <summary>Null until the port is open.</summary>
        public string Address => address;

        /// <summary>Null while it runs. By then all that it has printed is in Lines.</summary>
        public string WhyEnded =>
            startFailure ?? (Volatile.Read(ref openOutputs) == 0 && child.HasExited
                ? $"'{child.StartInfo.FileName}' ended with status {child.ExitCode}"
                : null);

        public void Kill()
        {
            try
            {
                child.Kill();
            }
            catch (Exception e) when (e is InvalidOperationException || e is Win32Exception)
            {
                // It never started, or has just ended.
            }
        }

        // Backslashes are special only before a quote, which includes the closing one.
        static string Quoted(string word) =>
            '"' + Regex.Replace(word, @"(\\+)(?=""|\z)", "$1$1").Replace("\"", "\\\"") + '"';

        void Take(string line)
        {
            if (line == null)
                Interlocked.Decrement(ref openOutputs);
            else if (address == null && line.StartsWith(Listening, StringComparison.Ordinal))
                address = line.Substring(Listening.Length);
            else
                Lines.Enqueue(line);
        }
    }
}
