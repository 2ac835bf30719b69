// Site writes the course as a static site, in which the browser does all that
// the installed labbook does. Run it from the top of the repository:
//
//	go run ./tools/site -out DIR
//
// tools/docs/site.md says how to publish it, and architecture.md how it works.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

func main() {
	out := flag.String("out", "", "folder to write; an earlier site there is replaced")
	serve := flag.Bool("serve", false, "preview the site on this computer")
	port := flag.Int("port", 8643, "port for -serve; 0 picks a free one")
	var c courseChoice
	flag.StringVar(&c.dir, "course", "", "a teacher's course or its students' edition; either way the site has only the students' edition")
	flag.BoolVar(&c.hide, "hide", false, "treat every question as assessed, as labbook author release --hide does")
	flag.Parse()
	log.SetFlags(0)
	if *out == "" && !*serve || flag.NArg() > 0 {
		log.Print("give -out DIR, -serve, or both")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), c, *out, *serve, *port); err != nil {
		log.Fatal("site: ", err)
	}
}

func run(ctx context.Context, c courseChoice, out string, serve bool, port int) error {
	if _, err := os.Stat(kernelPackage); err != nil {
		return errors.New("run this from the top of labbook's repository")
	}
	// What may be refused comes before the slow part.
	if out != "" {
		if err := checkFolder(out); err != nil {
			return err
		}
	}
	content, err := readCourse(ctx, c)
	if err != nil {
		return err
	}
	log.Print("Building labbook and Go's compiler for the browser. The first time, this takes a few minutes.")
	p, err := buildPrograms(ctx)
	if err != nil {
		return err
	}
	site, err := assemble(content, p)
	if err != nil {
		return err
	}
	if out != "" {
		if err := site.write(out); err != nil {
			return err
		}
		fmt.Printf("Wrote %s: %d files, %.1f MB\n", out, len(site), float64(site.size())/1e6)
	}
	if !serve {
		return nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	fmt.Printf("The site is at http://%s/ until Ctrl-C\n", listener.Addr())
	return (&http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}
