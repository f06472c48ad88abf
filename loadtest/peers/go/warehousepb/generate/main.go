// Generate writes the warehouse client into OUTPUT_DIRECTORY. It replaces protoc, so that only Go
// is required. Its working directory must be warehousepb.
package main

import (
	"bytes"
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

const (
	protoDir  = "../../../../upstream-mock/src/main/proto"
	protoFile = "warehouse.proto"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate OUTPUT_DIRECTORY")
	}
	if err := generateClient(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generateClient(outputDirectory string) error {
	compiler := protocompile.Compiler{
		Resolver:       &protocompile.SourceResolver{ImportPaths: []string{protoDir}},
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), protoFile)
	if err != nil {
		return err
	}
	request, err := proto.Marshal(&pluginpb.CodeGeneratorRequest{
		FileToGenerate: []string{protoFile},
		Parameter:      proto.String("paths=source_relative,M" + protoFile + "=storefront/peer/warehousepb"),
		ProtoFile:      []*descriptorpb.FileDescriptorProto{protodesc.ToFileDescriptorProto(files[0])},
	})
	if err != nil {
		return err
	}
	return errors.Join(runPlugin("protoc-gen-go", request, outputDirectory), runPlugin("protoc-gen-go-grpc", request, outputDirectory))
}

func runPlugin(name string, request []byte, outputDirectory string) error {
	plugin := exec.Command("go", "tool", name)
	plugin.Stdin, plugin.Stderr = bytes.NewReader(request), os.Stderr
	output, err := plugin.Output()
	if err != nil {
		return err
	}
	var response pluginpb.CodeGeneratorResponse
	if err := proto.Unmarshal(output, &response); err != nil {
		return err
	}
	if response.Error != nil {
		return errors.New(response.GetError())
	}
	for _, file := range response.File {
		if err := os.WriteFile(filepath.Join(outputDirectory, file.GetName()), []byte(file.GetContent()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
