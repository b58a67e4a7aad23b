#include <array>
#include <string>
#include <sstream>

using cell = std::string;
enum class Move {up, down, left, right};

cell add(cell a, cell b){
	std::stringstream s;
	s << std::hex << std::stoi(a,nullptr,16) + std::stoi(b,nullptr,16);
	return "0x" + s.str();
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction){
	int n = size;
	if(direction == Move::left){
		for(int i=0;i<n;i++){
			for(int j=1;j<n;j++){
				if(g[i][j]=="") continue;
				int k=j;
				while(k>0 && g[i][k-1]==""){
					std::swap(g[i][k],g[i][k-1]);
					k--;
				}
				if(k>0 && g[i][k-1]==g[i][k]){
					g[i][k-1]=add(g[i][k-1],g[i][k]);
					g[i][k]="";
				}
			}
		}
	}
	if(direction == Move::right){
		for(int i=0;i<n;i++){
			for(int j=n-2;j>=0;j--){
				if(g[i][j]=="") continue;
				int k=j;
				while(k<n-1 && g[i][k+1]==""){
					std::swap(g[i][k],g[i][k+1]);
					k++;
				}
				if(k<n-1 && g[i][k+1]==g[i][k]){
					g[i][k+1]=add(g[i][k+1],g[i][k]);
					g[i][k]="";
				}
			}
		}
	}
	if(direction == Move::up){
		for(int j=0;j<n;j++){
			for(int i=1;i<n;i++){
				if(g[i][j]=="") continue;
				int k=i;
				while(k>0 && g[k-1][j]==""){
					std::swap(g[k][j],g[k-1][j]);
					k--;
				}
				if(k>0 && g[k-1][j]==g[k][j]){
					g[k-1][j]=add(g[k-1][j],g[k][j]);
					g[k][j]="";
				}
			}
		}
	}
	if(direction == Move::down){
		for(int j=0;j<n;j++){
			for(int i=n-2;i>=0;i--){
				if(g[i][j]=="") continue;
				int k=i;
				while(k<n-1 && g[k+1][j]==""){
					std::swap(g[k][j],g[k+1][j]);
					k++;
				}
				if(k<n-1 && g[k+1][j]==g[k][j]){
					g[k+1][j]=add(g[k+1][j],g[k][j]);
					g[k][j]="";
				}
			}
		}
	}
}
